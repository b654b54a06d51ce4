package howdah.http;

import howdah.admission.Demand;
import howdah.admission.MemoryBudget;
import howdah.admission.Reservation;
import howdah.admission.WorkKind;
import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.error.Failures;
import howdah.error.HowdahException;
import howdah.error.PartialOutage;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Runs a request's work within the memory budget. A request that waits for it holds no thread. */
@Singleton
public class Admission {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final MemoryBudget budget;

  Admission(MemoryBudget budget) {
    this.budget = budget;
  }

  /** For work that reads one dataset or job, whose memory is found out without reading it. */
  public <T> Uni<T> serveDescription(
      RoutingContext request, LongSupplier bytes, Function<Reservation, T> work) {
    return serve(
        request,
        Demand.of(WorkKind.DESCRIPTION),
        memory -> {
          memory.requireAtLeast(bytes.getAsLong());
          return work.apply(memory);
        });
  }

  /**
   * Does the work in a worker thread. The memory is held until the answer has been sent, unless the
   * work closes it sooner. Work that outgrows it is run again from the start, so it must change
   * nothing before it has all that it needs.
   */
  public <T> Uni<T> serve(RoutingContext request, Demand demand, Function<Reservation, T> work) {
    return attempt(request, demand, work)
        .onFailure(Reservation.OutgrownException.class)
        .recoverWithUni(outgrown -> serve(request, outgrown.demand(), work));
  }

  /** Like {@link #serve}, but if the work outgrows its memory, the client is told to try again. */
  <T> Uni<T> serveOnce(RoutingContext request, Demand demand, Function<Reservation, T> work) {
    return attempt(request, demand, work)
        .onFailure(Reservation.OutgrownException.class)
        .transform(outgrown -> demand.busy());
  }

  private <T> Uni<T> attempt(RoutingContext request, Demand demand, Function<Reservation, T> work) {
    Reservation memory = budget.request(Authentication.owner(request), demand);
    Holder holder = new Holder(memory);
    request.addEndHandler(ended -> holder.requestEnded());
    if (request.response().closed()) {
      holder.requestEnded();
    }
    return Uni.createFrom()
        .completionStage(memory.granted())
        .ifNoItem()
        .after(PATIENCE)
        .failWith(demand::busy)
        .emitOn(Infrastructure.getDefaultWorkerPool())
        .map(granted -> holder.run(work))
        .onFailure()
        .invoke(memory::close);
  }

  /** Frees a reservation once both work and request have ended, since a client can leave early. */
  private final class Holder {
    private final Reservation memory;
    private boolean working;
    private boolean ended;

    Holder(Reservation memory) {
      this.memory = memory;
    }

    <T> T run(Function<Reservation, T> work) {
      begin();
      try {
        return work.apply(memory);
      } catch (Reservation.OutgrownException e) {
        throw e;
      } catch (RuntimeException e) {
        Failure failure = Failures.explain(e);
        if (failure.code() == ErrorCode.BACKEND_UNAVAILABLE
            && ExceptionUtils.indexOfType(e, PartialOutage.class) < 0) {
          budget.turnAway(memory.demand().kind(), failure);
        }
        throw new HowdahException(failure, e);
      } finally {
        workEnded();
      }
    }

    private synchronized void begin() {
      memory.checkHeld();
      working = true;
    }

    private synchronized void workEnded() {
      working = false;
      if (ended) {
        memory.close();
      }
    }

    synchronized void requestEnded() {
      ended = true;
      if (!working) {
        memory.close();
      }
    }
  }
}
