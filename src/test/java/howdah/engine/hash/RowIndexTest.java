package howdah.engine.hash;

import static org.assertj.core.api.Assertions.assertThat;

import howdah.engine.value.Type;
import howdah.testing.Cells;
import howdah.testing.Dice;
import howdah.testing.RandomColumns;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class RowIndexTest {
  @Property(seed = "1", tries = 150, shrinking = ShrinkingMode.OFF)
  void anIndexFindsTheRowsWithAnEqualKeyHoweverEitherIsHeld(@ForAll Random random)
      throws IOException {
    Dice dice = new Dice(random);
    RandomColumns columns = new RandomColumns(dice);
    List<Type> types = dice.some(1, 2, columns::type);
    List<List<String>> held = columns.rows(types, dice.pick(List.of(1, 10, 300)));
    List<List<String>> asked = new ArrayList<>(columns.rows(types, 100));
    asked.addAll(held.subList(0, held.size() / 2));
    BitSet nullsMatch = new BitSet();
    nullsMatch.set(0, dice.oneIn(2));
    RowIndex index = new RowIndex(Cells.batch(types, held), nullsMatch);
    List<List<Integer>> found = new ArrayList<>();

    columns.feed(
        types,
        asked,
        batch ->
            IntStream.of(index.first(batch))
                .forEach(
                    first ->
                        found.add(
                            IntStream.iterate(first, row -> row != RowIndex.NONE, index::next)
                                .boxed()
                                .toList())));

    assertThat(found)
        .isEqualTo(
            asked.stream()
                .map(
                    key ->
                        IntStream.range(0, held.size())
                            .filter(
                                row ->
                                    held.get(row).equals(key)
                                        && IntStream.range(0, key.size())
                                            .allMatch(i -> key.get(i) != null || nullsMatch.get(i)))
                            .boxed()
                            .toList())
                .toList());
  }
}
