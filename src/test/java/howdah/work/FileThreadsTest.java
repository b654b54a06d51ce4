package howdah.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOFunction;
import org.junit.jupiter.api.Test;

class FileThreadsTest {
  private static final List<Integer> ITEMS = IntStream.range(0, 1000).boxed().toList();

  @Test
  void resultsComeInTheOrderOfTheItems() {
    List<Integer> results = new ArrayList<>();
    try (FileThreads threads = new FileThreads()) {
      threads.forEach(ITEMS, item -> -item, (item, result) -> results.add(-result));
    }

    assertThat(results).isEqualTo(ITEMS);
  }

  @Test
  void theFailureOfTheEarliestItemIsThrownThoughALaterOneFailedFirst() {
    CompletableFuture<Boolean> laterHasFailed = new CompletableFuture<>();
    IOFunction<Integer, Integer> work =
        item -> {
          if ((item == 3 && laterHasFailed.join())
              || (item == 7 && laterHasFailed.complete(true))) {
            throw new IllegalStateException("item " + item);
          }
          return item;
        };

    try (FileThreads threads = new FileThreads()) {
      assertThatThrownBy(() -> threads.forEach(ITEMS, work, (item, result) -> {}))
          .hasMessage("item 3");
    }
  }
}
