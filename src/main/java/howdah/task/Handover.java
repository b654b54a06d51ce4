package howdah.task;

import static java.util.Objects.requireNonNull;

import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Gives batches to a sink on a thread of its own, so that the next is made while one is taken. */
final class Handover implements BatchSink, Closeable {
  private final ExecutorService thread = Executors.newSingleThreadExecutor();
  private final BatchSink sink;
  private CompletableFuture<?> taking = CompletableFuture.completedFuture(null);

  Handover(BatchSink sink) {
    this.sink = sink;
  }

  @Override
  public void accept(Batch batch) throws IOException {
    Batch whole = batch.whole();
    finish();
    taking = CompletableFuture.runAsync(() -> Uncheck.run(() -> sink.accept(whole)), thread);
  }

  /** Waits until the sink has taken all, and throws what it has thrown. */
  @Override
  public void finish() {
    try {
      taking.join();
    } catch (CompletionException e) {
      ExceptionUtils.rethrow(requireNonNull(e.getCause()));
    }
  }

  /** Once it returns, the sink is not in use. */
  @Override
  public void close() {
    taking.exceptionally(failure -> null).join();
    thread.shutdown();
  }
}
