package howdah.task;

import howdah.engine.pass.Task;
import java.io.IOException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Shares pieces of work among threads, each with its own task and its share of the memory. */
final class SharedWork {
  interface Piece {
    void run(Task task) throws IOException;
  }

  private SharedWork() {}

  /** The first failure is thrown without waiting for the other threads. */
  static void run(Workspace workspace, List<Piece> pieces, int threads)
      throws IOException, InterruptedException {
    Queue<Piece> remaining = new ConcurrentLinkedQueue<>(pieces);
    int count = Math.min(threads, pieces.size());
    if (count <= 1) {
      workThrough(new ThreadTask(workspace), remaining);
      return;
    }
    ExecutorService pool = Executors.newCachedThreadPool();
    try {
      CompletionService<Boolean> finished = new ExecutorCompletionService<>(pool);
      for (int i = 0; i < count; i++) {
        Future<?> unused =
            finished.submit(() -> workThrough(new ThreadTask(workspace, count), remaining));
      }
      for (int i = 0; i < count; i++) {
        finished.take().get();
      }
    } catch (ExecutionException e) {
      throw new IOException("A step failed", e.getCause());
    } finally {
      remaining.clear();
      pool.shutdownNow();
    }
  }

  private static boolean workThrough(ThreadTask own, Queue<Piece> pieces) throws IOException {
    try (ThreadTask task = own) {
      for (Piece piece = pieces.poll(); piece != null; piece = pieces.poll()) {
        piece.run(task);
      }
      return true;
    }
  }
}
