package howdah.storage;

import static org.assertj.core.api.Assertions.assertThat;

import howdah.format.file.DataFile;
import howdah.format.scan.RowGroups;
import howdah.storage.ManifestEntry.RowGroup;
import howdah.testing.Dice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class DivisionTest {
  @Property(seed = "1", tries = 200)
  void givesEveryRowOnceInNoMoreSplitsThanThereAreProcessors(@ForAll Random random)
      throws IOException {
    Dice dice = new Dice(random);
    DataFile file = new DataFile("f", "/f", 0, 1, 0);
    List<ManifestEntry> entries =
        dice.some(
            1,
            300,
            () ->
                new ManifestEntry(
                    file,
                    dice.some(1, 3, () -> new RowGroup(7, 1 + dice.below(100 << 20))),
                    "",
                    List.of(),
                    null));
    List<RowGroup> groups = entries.stream().flatMap(entry -> entry.groups().stream()).toList();
    long total =
        groups.stream().mapToLong(RowGroup::bytes).sum()
            + TableReaders.OPENING_BYTES * (long) entries.size();
    int processors = 1 + dice.below(60);
    long split = total / processors + 1;
    List<Long> weights = new ArrayList<>();
    List<RowGroups> stretches = new ArrayList<>();
    Division division =
        new Division(
            split,
            RowGroup::bytes,
            (dealt, weight, ruledOut) -> {
              stretches.addAll(dealt);
              weights.add(weight);
            });

    for (ManifestEntry entry : entries) {
      division.add(entry);
    }
    division.finish(0);

    assertThat(stretches.stream().mapToLong(stretch -> stretch.rows).sum())
        .isEqualTo(7L * groups.size());
    assertThat(weights)
        .hasSizeLessThanOrEqualTo(processors)
        .allMatch(weight -> weight <= split + (100 << 20) + TableReaders.OPENING_BYTES);
  }
}
