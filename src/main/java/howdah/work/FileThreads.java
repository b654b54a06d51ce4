package howdah.work;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.commons.io.function.IOBiConsumer;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** A few threads that share the work on a list of files, or of pieces of them. */
public final class FileThreads implements AutoCloseable {
  /** For work that is mostly short waits on HDFS. */
  private static final int WAITING_THREADS = 8;

  /** The most items that are queued or running at a time, however long the list is. */
  private static final int BATCH = 256;

  private final ThreadPoolExecutor pool;

  public FileThreads() {
    this(WAITING_THREADS);
  }

  public FileThreads(int count) {
    pool =
        new ThreadPoolExecutor(
            count, count, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Threads.named("files"));
  }

  /**
   * Runs {@code task} on each item, and gives {@code taker} the results in the items' order. Of
   * several failures it throws the first in that order, an {@code IOException} as unchecked.
   */
  public <T, R> void forEach(List<T> items, IOFunction<T, R> task, IOBiConsumer<T, R> taker) {
    Function<T, R> work = task.asFunction();
    BiConsumer<T, R> results = taker.asBiConsumer();
    if (items.size() == 1) {
      results.accept(items.get(0), work.apply(items.get(0)));
      return;
    }
    Deque<Future<R>> pending = new ArrayDeque<>();
    for (int sent = 0, done = 0; done < items.size(); done++) {
      for (; sent < items.size() && sent < done + BATCH; sent++) {
        T item = items.get(sent);
        pending.add(pool.submit(() -> work.apply(item)));
      }
      results.accept(items.get(done), resultOf(pending.remove()));
    }
  }

  private static <R> R resultOf(Future<R> future) {
    try {
      return future.get();
    } catch (ExecutionException e) {
      throw ExceptionUtils.asRuntimeException(e.getCause());
    } catch (InterruptedException e) {
      throw Threads.stopping();
    }
  }

  /** Waits for running work, which uses the caller's reserved memory, unless interrupted. */
  @Override
  public void close() {
    pool.getQueue().clear();
    pool.shutdown();
    try {
      boolean unused = pool.awaitTermination(1, TimeUnit.HOURS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
