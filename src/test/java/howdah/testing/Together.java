package howdah.testing;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Runs clients side by side, each on a thread of its own. */
public final class Together {
  private Together() {}

  public static <T> CompletableFuture<T> aside(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, task -> new Thread(task).start());
  }

  /** Returns when all have finished. */
  public static void runAll(List<Runnable> work) {
    work.stream()
        .map(each -> CompletableFuture.runAsync(each, task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
  }

  /** Each is given its number. Returns when all have finished. */
  public static <T> List<T> run(int count, IntFunction<T> work) {
    List<CompletableFuture<T>> started =
        IntStream.range(0, count).mapToObj(i -> aside(() -> work.apply(i))).toList();
    return started.stream().map(CompletableFuture::join).toList();
  }
}
