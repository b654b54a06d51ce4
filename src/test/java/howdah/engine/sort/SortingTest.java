package howdah.engine.sort;

import static org.assertj.core.api.Assertions.assertThat;

import howdah.engine.value.Type;
import howdah.testing.Cells;
import howdah.testing.Dice;
import howdah.testing.RandomColumns;
import howdah.testing.TestTask;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class SortingTest {
  private final List<List<String>> found = new ArrayList<>();

  private static Comparator<List<String>> orderOf(List<Type> types, boolean[] descending) {
    return IntStream.range(0, types.size())
        .mapToObj(
            i ->
                Comparator.comparing(
                    (List<String> row) -> row.get(i),
                    RandomColumns.orderOf(types.get(i), descending[i])))
        .reduce(Comparator::thenComparing)
        .orElseThrow();
  }

  @Property(seed = "1", tries = 60, shrinking = ShrinkingMode.OFF)
  void rowsAreSortedAsTheirValuesCompareOnDiskAsInMemory(@ForAll Random random) throws IOException {
    Dice dice = new Dice(random);
    RandomColumns columns = new RandomColumns(dice);
    List<Type> types = dice.some(3, 3, columns::type);
    boolean[] descending = {dice.oneIn(2), dice.oneIn(2), dice.oneIn(2)};
    List<List<String>> rows = columns.rows(types, dice.pick(List.of(0, 20, 500, 6000)));
    TestTask task = new TestTask(1L << (12 + dice.below(12)));
    Sorter sorter = new Sorter(descending, task, task.memory());
    found.clear();

    columns.feed(types, rows, sorter);
    sorter.drainTo(batch -> found.addAll(Cells.of(batch)));

    assertThat(found).isEqualTo(rows.stream().sorted(orderOf(types, descending)).toList());
    assertThat(task.onDisk).isZero();
  }

  @Property(seed = "2", tries = 100, shrinking = ShrinkingMode.OFF)
  void theBestRowsAreTheFirstOfEachGroup(@ForAll Random random) throws IOException {
    Dice dice = new Dice(random);
    RandomColumns columns = new RandomColumns(dice);
    List<Type> types = dice.some(2, 2, columns::type);
    boolean[] descending = {false, dice.oneIn(2)};
    int groupKeys = dice.below(2);
    int n = dice.pick(List.of(1, 3, 50));
    List<List<String>> rows = columns.rows(types, dice.below(600));
    TestTask task = new TestTask(1L << (11 + dice.below(10)));
    BestRows best =
        new BestRows(
            groupKeys, descending, n, task, task.memory(), batch -> found.addAll(Cells.of(batch)));
    found.clear();

    columns.feed(types, rows, best);
    best.finish();

    Map<List<String>, Integer> seen = new HashMap<>();
    assertThat(found)
        .isEqualTo(
            rows.stream()
                .sorted(orderOf(types, descending))
                .filter(row -> seen.merge(row.subList(0, groupKeys), 1, Integer::sum) <= n)
                .toList());
    assertThat(task.onDisk).isZero();
  }
}
