package howdah.admission;

import howdah.error.Failure;
import howdah.error.HowdahException;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Shares out two thirds of the heap. The rest is for the service itself and for garbage.
 *
 * <p>Work waits in lines, one for each owner and kind. A line holds at most one share, which is a
 * sixteenth of the budget, so no burst and no slow client can take what other work needs. A piece
 * that is larger than a share is heavy. An owner has one heavy piece at a time, whatever its kind,
 * and it must leave a share free. Memory that is freed goes to the owner who holds the least.
 */
@Singleton
public class MemoryBudget {
  private static final int SHARES = 16;

  /** The kind is null for an owner's heavy work. */
  private record LineId(String owner, @Nullable WorkKind kind) {}

  private static final class Line {
    final Set<Reservation> waiting = new LinkedHashSet<>();
    final Set<Reservation> holding = new HashSet<>();
  }

  private final long total;
  private final long share;
  private final Map<LineId, Line> lines = new HashMap<>();
  private final FairShare owners = new FairShare();
  private long used;

  @Inject
  MemoryBudget(MeterRegistry metrics) {
    this(Runtime.getRuntime().maxMemory() / 3 * 2);
    Gauge.builder("howdah.memory.reserved.ratio", this::usedFraction).register(metrics);
  }

  MemoryBudget(long total) {
    this.total = total;
    share = total / SHARES;
  }

  /** Joins the line. The memory is the caller's once the reservation is granted. */
  public Reservation request(String owner, Demand demand) {
    Reservation reservation = new Reservation(this, owner, demand);
    synchronized (this) {
      lines.computeIfAbsent(lineOf(owner, demand), id -> new Line()).waiting.add(reservation);
    }
    admit();
    return reservation;
  }

  /**
   * Turns away all who wait for a kind of work, because a piece of it has met an outage. Otherwise
   * each would wait out a timeout of its own, one after another.
   */
  public void turnAway(WorkKind kind, Failure outage) {
    List<Reservation> refused;
    synchronized (this) {
      refused =
          lines.values().stream()
              .flatMap(line -> line.waiting.stream())
              .filter(each -> each.demand.kind() == kind)
              .toList();
      refused.forEach(this::remove);
    }
    refused.forEach(each -> each.granted.completeExceptionally(new HowdahException(outage, null)));
    admit();
  }

  boolean change(Reservation reservation, Demand next) {
    boolean changed;
    synchronized (this) {
      LineId from = lineOf(reservation.owner, reservation.demand);
      LineId to = lineOf(reservation.owner, next);
      if (!lines.containsKey(from) || !lines.get(from).holding.contains(reservation)) {
        return false;
      }
      boolean shrinks = to.equals(from) && weightOf(next) <= weightOf(reservation.demand);
      remove(reservation);
      // Work that comes from another line may not pass those who wait in this one.
      boolean itsTurn =
          to.equals(from) || !lines.containsKey(to) || lines.get(to).waiting.isEmpty();
      changed = shrinks || (itsTurn && fits(to, next));
      if (changed) {
        reservation.demand = next;
      }
      hold(reservation);
    }
    admit();
    return changed;
  }

  void release(Reservation reservation) {
    remove(reservation);
    admit();
  }

  /** Grants all that fits. Futures complete outside the lock, since that runs the waiters' code. */
  private void admit() {
    for (Reservation next = takeNext(); next != null; next = takeNext()) {
      next.granted.complete(next);
    }
  }

  private synchronized @Nullable Reservation takeNext() {
    Reservation next =
        lines.values().stream()
            .flatMap(line -> line.waiting.stream().limit(1))
            .filter(first -> fits(lineOf(first.owner, first.demand), first.demand))
            .min(Comparator.comparingInt(first -> owners.ranking().indexOf(first.owner)))
            .orElse(null);
    if (next != null) {
      remove(next);
      hold(next);
    }
    return next;
  }

  private boolean fits(LineId id, Demand demand) {
    long weight = weightOf(demand);
    long heldByLine =
        lines.containsKey(id)
            ? lines.get(id).holding.stream().mapToLong(each -> weightOf(each.demand)).sum()
            : 0;
    boolean heavy = id.kind() == null;
    return (heavy ? heldByLine == 0 : heldByLine + weight <= share)
        && owners.heldBy(id.owner()) + weight <= FairShare.limitOf(total)
        && used + weight + (heavy ? share : 0) <= total;
  }

  private void hold(Reservation reservation) {
    LineId id = lineOf(reservation.owner, reservation.demand);
    lines.computeIfAbsent(id, absent -> new Line()).holding.add(reservation);
    used += weightOf(reservation.demand);
    owners.take(reservation.owner, weightOf(reservation.demand));
  }

  private synchronized void remove(Reservation reservation) {
    LineId id = lineOf(reservation.owner, reservation.demand);
    Line line = lines.getOrDefault(id, new Line());
    line.waiting.remove(reservation);
    if (line.holding.remove(reservation)) {
      used -= weightOf(reservation.demand);
      owners.giveBack(reservation.owner, weightOf(reservation.demand));
    }
    if (line.waiting.isEmpty() && line.holding.isEmpty()) {
      lines.remove(id);
    }
  }

  private LineId lineOf(String owner, Demand demand) {
    return new LineId(owner, demand.bytes() > share ? null : demand.kind());
  }

  /** A demand that could never be met is cut down, so that the work gets its chance. */
  private long weightOf(Demand demand) {
    return Math.min(demand.bytes(), FairShare.limitOf(total) - 2 * share);
  }

  private synchronized double usedFraction() {
    return (double) used / (double) total;
  }
}
