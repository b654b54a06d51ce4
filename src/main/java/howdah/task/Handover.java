package howdah.task;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Gives items to a taker on a thread of its own, so that the next is made while one is taken. */
public final class Handover<T> implements Closeable {
  private final ExecutorService thread = Executors.newSingleThreadExecutor();
  private final IOConsumer<T> taker;
  private CompletableFuture<?> taking = CompletableFuture.completedFuture(null);

  public Handover(IOConsumer<T> taker) {
    this.taker = taker;
  }

  /** Returns once the item before has been taken. */
  public void give(T item) {
    finish();
    taking = CompletableFuture.runAsync(() -> Uncheck.accept(taker, item), thread);
  }

  /** Waits until all is taken, and throws what the taker has thrown. */
  public void finish() {
    try {
      taking.join();
    } catch (CompletionException e) {
      ExceptionUtils.rethrow(requireNonNull(e.getCause()));
    }
  }

  /** Once it returns, the taker is not in use. */
  @Override
  public void close() {
    taking.exceptionally(failure -> null).join();
    thread.shutdown();
  }
}
