package howdah.web;

import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Caps how many requests of one kind are served at once. The others wait without a thread. An owner
 * never holds every place, and a freed one goes to the waiting owner who holds the fewest.
 */
public final class Gate {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final String kind;
  private final int places;
  private final List<Place> waiting = new ArrayList<>();
  private final List<Place> inside = new ArrayList<>();

  /** A turn at the gate. */
  public final class Place {
    private final String owner;
    final CompletableFuture<Place> granted = new CompletableFuture<>();

    private Place(String owner) {
      this.owner = owner;
    }

    /** Gives the place up, or stops waiting for it. Repeatable. */
    public void leave() {
      synchronized (Gate.this) {
        waiting.remove(this);
        inside.remove(this);
      }
      admit();
    }
  }

  public Gate(String kind, int places) {
    this.kind = kind;
    this.places = places;
  }

  /** How many places one owner may hold: three quarters, and never all of several. */
  public static int shareOf(int places) {
    return Math.max(1, places * 3 / 4);
  }

  /** Goes on in a worker thread once there is a place. It is held until the request ends. */
  public Uni<Place> enter(RoutingContext request) {
    Place place = queue(Authentication.owner(request));
    request.addEndHandler(ended -> place.leave());
    if (request.response().closed()) {
      place.leave();
    }
    return Uni.createFrom()
        .completionStage(place.granted)
        .ifNoItem()
        .after(PATIENCE)
        .failWith(
            () ->
                HowdahException.unavailable(
                    "Too many " + kind + " are in progress. Try again shortly.", null))
        .emitOn(Infrastructure.getDefaultWorkerPool());
  }

  Place queue(String owner) {
    Place place = new Place(owner);
    synchronized (this) {
      waiting.add(place);
    }
    admit();
    return place;
  }

  private void admit() {
    for (Place next = next(); next != null; next = next()) {
      next.granted.complete(next);
    }
  }

  private synchronized @Nullable Place next() {
    if (inside.size() == places) {
      return null;
    }
    Place next =
        waiting.stream()
            .filter(place -> held(place) < shareOf(places))
            .min(Comparator.comparingLong(this::held))
            .orElse(null);
    if (next != null) {
      waiting.remove(next);
      inside.add(next);
    }
    return next;
  }

  private long held(Place place) {
    return inside.stream().filter(other -> other.owner.equals(place.owner)).count();
  }
}
