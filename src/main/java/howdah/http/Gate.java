package howdah.http;

import howdah.admission.FairShare;
import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.error.Failures;
import howdah.error.HowdahException;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Caps how many requests of one kind are served at once. The others wait without a thread. An owner
 * never holds every place, and a freed one goes to the waiting owner who holds the fewest.
 *
 * <p>When one request meets an outage, all that wait are turned away with it. Otherwise each would
 * wait out its own timeout, one after another.
 */
public final class Gate {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final String kind;
  private final int places;
  private final @Nullable Semaphore shared;
  private final List<Place> waiting = new ArrayList<>();
  private final List<Place> inside = new ArrayList<>();

  /** A turn at the gate. */
  final class Place {
    private final String owner;
    final CompletableFuture<Place> granted = new CompletableFuture<>();

    // A client can go while its work still holds memory, so the place is free only after both.
    private boolean working;
    private boolean left;
    private @Nullable Semaphore held;

    private Place(String owner) {
      this.owner = owner;
    }

    <T> T run(Supplier<T> work) {
      synchronized (Gate.this) {
        if (left) {
          throw HowdahException.unavailable("The client has gone.", null);
        }
        working = true;
      }
      try {
        takeShared();
        return work.get();
      } catch (RuntimeException e) {
        Failure failure = Failures.explain(e);
        if (failure.code() == ErrorCode.BACKEND_UNAVAILABLE) {
          dismissWaiting()
              .forEach(
                  next -> next.granted.completeExceptionally(new HowdahException(failure, null)));
        }
        throw new HowdahException(failure, e);
      } finally {
        update(() -> working = false);
      }
    }

    private void takeShared() {
      try {
        if (shared != null && !shared.tryAcquire(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
          throw busy();
        }
        held = shared;
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw busy();
      }
    }

    /** Gives the place up, or stops waiting for it. Repeatable. */
    void leave() {
      update(() -> left = true);
    }

    private void update(Runnable change) {
      synchronized (Gate.this) {
        change.run();
        if (!left || working) {
          return;
        }
        waiting.remove(this);
        inside.remove(this);
        if (held != null) {
          held.release();
          held = null;
        }
      }
      admit();
    }
  }

  Gate(String kind, int places) {
    this(kind, places, null);
  }

  /** Whoever is inside also holds a permit that work in the background competes for. */
  Gate(String kind, int places, @Nullable Semaphore shared) {
    this.kind = kind;
    this.places = places;
    this.shared = shared;
  }

  /**
   * Does the work in a worker thread. If its outcome is the answer, the place is kept until that
   * has been sent. Otherwise it is given up at once, and the request may go on to wait.
   */
  <T> Uni<T> serve(RoutingContext request, Supplier<T> work, Predicate<T> isAnswer) {
    return enter(request)
        .map(
            place -> {
              T outcome = place.run(work);
              if (!isAnswer.test(outcome)) {
                place.leave();
              }
              return outcome;
            });
  }

  /** For work that gives the answer. */
  public <T> Uni<T> serve(RoutingContext request, Supplier<T> work) {
    return serve(request, work, outcome -> true);
  }

  /** For work that is only a step towards the answer. */
  public <T> Uni<T> pass(RoutingContext request, Supplier<T> work) {
    return serve(request, work, outcome -> false);
  }

  /** For work whose answer is empty. */
  public Uni<Void> run(RoutingContext request, Runnable work) {
    return pass(
            request,
            () -> {
              work.run();
              return true;
            })
        .replaceWithVoid();
  }

  private Uni<Place> enter(RoutingContext request) {
    Place place = queue(Authentication.owner(request));
    request.addEndHandler(ended -> place.leave());
    if (request.response().closed()) {
      place.leave();
    }
    return Uni.createFrom()
        .completionStage(place.granted)
        .ifNoItem()
        .after(PATIENCE)
        .failWith(this::busy)
        .emitOn(Infrastructure.getDefaultWorkerPool());
  }

  private HowdahException busy() {
    return HowdahException.unavailable(
        "Too many " + kind + " are in progress. Try again shortly.", null);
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
            .filter(place -> placesOfOwner(place) < FairShare.limitOf(places))
            .min(Comparator.comparingLong(this::placesOfOwner))
            .orElse(null);
    if (next != null) {
      waiting.remove(next);
      inside.add(next);
    }
    return next;
  }

  private synchronized List<Place> dismissWaiting() {
    List<Place> dismissed = List.copyOf(waiting);
    waiting.clear();
    return dismissed;
  }

  private long placesOfOwner(Place place) {
    return inside.stream().filter(other -> other.owner.equals(place.owner)).count();
  }
}
