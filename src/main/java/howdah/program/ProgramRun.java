package howdah.program;

import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.error.HowdahException;
import howdah.run.Application;
import howdah.run.Attempt;
import howdah.run.Observation;
import howdah.run.Outcome;
import howdah.work.Lease;
import howdah.work.Threads;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** The thread that carries out a program's attempt, and the state that others poll or stop. */
final class ProgramRun {
  private static final Duration LOOK_EVERY = Duration.ofMillis(500);
  private static final Duration OUTAGE_PAUSE = Duration.ofSeconds(2);

  private final CompletableFuture<Outcome> outcome = new CompletableFuture<>();
  private final Thread thread;
  private final Function<Throwable, Failure> failures;
  private volatile String phase = Attempt.OfProgram.FIRST_PHASE;
  private volatile float progress;
  private volatile List<Application> applications = List.of();
  private volatile boolean abandoned;
  private volatile @Nullable DriverProcess driver;

  /** {@code failures} says what an exception means, and so whether it is waited out. */
  ProgramRun(Function<ProgramRun, Outcome> attempt, Function<Throwable, Failure> failures) {
    this.failures = failures;
    thread = Threads.named("program").newThread(() -> carryOut(attempt));
  }

  void start() {
    thread.start();
  }

  private void carryOut(Function<ProgramRun, Outcome> attempt) {
    Outcome ending = new Outcome.Lost("it was stopped", "");
    try {
      ending = attempt.apply(this);
    } catch (Lease.LostException stopped) {
      // Another replica has the job.
    } catch (RuntimeException | Error e) {
      ending = new Outcome.Failed(failures.apply(e), false, "");
    } finally {
      end(ending);
    }
  }

  private void end(Outcome ending) {
    try {
      Optional.ofNullable(driver).ifPresent(DriverProcess::destroy);
    } finally {
      outcome.complete(ending);
    }
  }

  /** Waits a moment for the outcome. */
  Observation observe() {
    Outcome ended = Threads.await(outcome, LOOK_EVERY) ? outcome.join() : null;
    String printed = Optional.ofNullable(driver).map(DriverProcess::takePrinted).orElse("");
    return new Observation(phase, progress, applications, printed, ended);
  }

  /** A driver that is starting just now is ended by the thread, as soon as it is adopted. */
  void abandon() {
    abandoned = true;
    thread.interrupt();
    Optional.ofNullable(driver).ifPresent(DriverProcess::destroy);
  }

  /** Takes charge of a driver that has just been started. */
  DriverProcess adopt(DriverProcess started) {
    driver = started;
    checkWanted();
    return started;
  }

  void checkWanted() {
    if (abandoned) {
      throw new Lease.LostException();
    }
  }

  void show(String words, float fraction) {
    phase = words;
    progress = fraction;
  }

  void note(List<Application> seen) {
    applications = seen;
  }

  /** Does the work again for as long as an outage fails it. The driver runs on meanwhile. */
  <T> T retryingOutages(IOSupplier<T> work) {
    while (true) {
      checkWanted();
      try {
        return work.get();
      } catch (IOException | RuntimeException e) {
        checkWanted();
        Failure failure = failures.apply(e);
        if (failure.code() != ErrorCode.BACKEND_UNAVAILABLE) {
          throw new HowdahException(failure, null);
        }
        phase = "Waiting: " + failure.detail();
        Threads.pause(OUTAGE_PAUSE);
      }
    }
  }
}
