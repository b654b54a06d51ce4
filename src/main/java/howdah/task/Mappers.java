package howdah.task;

import howdah.engine.pass.Task;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Shares a stage's splits among threads, each with its own task, shuffle and share of memory. */
final class Mappers {
  interface Work<S> {
    void run(S split, Task task, LocalShuffle shuffle) throws IOException;
  }

  private Mappers() {}

  /** Returns the threads' shuffles. The first failure is thrown without waiting for the others. */
  static <S> List<LocalShuffle> run(Workspace workspace, List<S> splits, int threads, Work<S> work)
      throws IOException, InterruptedException {
    Queue<S> remaining = new ConcurrentLinkedQueue<>(splits);
    int count = Math.min(threads, splits.size());
    ExecutorService pool = Executors.newCachedThreadPool();
    try {
      CompletionService<LocalShuffle> finished = new ExecutorCompletionService<>(pool);
      for (int i = 0; i < count; i++) {
        Future<?> unused =
            finished.submit(() -> workThrough(new ThreadTask(workspace, count), remaining, work));
      }
      List<LocalShuffle> shuffles = new ArrayList<>();
      while (shuffles.size() < count) {
        shuffles.add(finished.take().get());
      }
      return shuffles;
    } catch (ExecutionException e) {
      throw new IOException("A map step failed", e.getCause());
    } finally {
      remaining.clear();
      pool.shutdownNow();
    }
  }

  private static <S> LocalShuffle workThrough(ThreadTask own, Queue<S> splits, Work<S> work)
      throws IOException {
    try (ThreadTask task = own) {
      LocalShuffle shuffle = new LocalShuffle(task);
      for (S split = splits.poll(); split != null; split = splits.poll()) {
        work.run(split, task, shuffle);
      }
      shuffle.finishSending();
      return shuffle;
    }
  }
}
