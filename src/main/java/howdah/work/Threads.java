package howdah.work;

import java.time.Duration;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes the service's background threads. */
public final class Threads {
  private Threads() {}

  /** Hadoop finds its providers and files through the class loader that these threads are given. */
  public static ThreadFactory named(String name) {
    AtomicInteger count = new AtomicInteger();
    return work -> {
      Thread thread = new Thread(work, "howdah-" + name + "-" + count.incrementAndGet());
      thread.setDaemon(true);
      thread.setContextClassLoader(Threads.class.getClassLoader());
      return thread;
    };
  }

  /** Sleeps. Being interrupted means that the replica is stopping, and gives its work up. */
  public static void pause(Duration duration) {
    try {
      Thread.sleep(duration.toMillis());
    } catch (InterruptedException e) {
      throw stopping();
    }
  }

  /** Waits at most {@code patience} for the future, and returns whether it has completed. */
  public static boolean await(Future<?> future, Duration patience) {
    try {
      future.get(patience.toMillis(), TimeUnit.MILLISECONDS);
      return true;
    } catch (TimeoutException e) {
      return false;
    } catch (ExecutionException e) {
      throw new CompletionException(e.getCause());
    } catch (InterruptedException e) {
      throw stopping();
    }
  }

  /** Throws if the thread has been interrupted. Call it in long loops that never block. */
  public static void stopIfInterrupted() {
    if (Thread.currentThread().isInterrupted()) {
      throw stopping();
    }
  }

  /** What to throw on being interrupted. */
  public static Lease.LostException stopping() {
    Thread.currentThread().interrupt();
    return new Lease.LostException();
  }
}
