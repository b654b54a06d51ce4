package howdah.engine.shuffle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import howdah.engine.row.Row;
import howdah.engine.row.RowFormat;
import howdah.engine.value.Bytes;
import howdah.engine.value.Value;
import howdah.testing.Cells;
import howdah.testing.Dice;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ShuffleTest {
  private static final Comparator<String> BY_CODE_POINT =
      (a, b) -> Arrays.compare(a.codePoints().toArray(), b.codePoints().toArray());

  private record Disk(long memory, AtomicLong used) implements Scratch {
    Disk(long memory) {
      this(memory, new AtomicLong());
    }

    @Override
    public File newFile() throws IOException {
      return File.createTempFile("spill", "");
    }

    @Override
    public void spilled(long bytes) {
      used.addAndGet(bytes);
    }
  }

  private static Bytes key(String first, boolean numeric, boolean descending, String second) {
    Bytes key = new Bytes();
    KeyFormat.append(
        key, first == null ? new Value() : new Value().setText(first), numeric, descending);
    KeyFormat.append(key, new Value().setText(second), false, false);
    return key;
  }

  @Property(seed = "1", tries = 20_000)
  void keysCompareAsTheirValuesDoWithNullsLastAndReadBack(@ForAll Random random) {
    Dice dice = new Dice(random);
    boolean numeric = dice.oneIn(2);
    boolean descending = dice.oneIn(2);
    Supplier<String> value =
        () ->
            dice.oneIn(8)
                ? null
                : numeric
                    ? Dice.plain(
                        dice.decimal().movePointRight(dice.oneIn(10) ? 250 + dice.below(9) : 0))
                    : dice.text(2);
    Comparator<String> order = numeric ? Comparator.comparing(BigDecimal::new) : BY_CODE_POINT;
    String a = value.get();
    String b = value.get();

    Bytes first = key(a, numeric, descending, "x");
    int compared = Bytes.compare(first.toArray(), key(b, numeric, descending, "x").toArray());

    assertThat(Integer.signum(compared))
        .isEqualTo(
            Integer.signum(
                Comparator.nullsLast(descending ? order.reversed() : order).compare(a, b)));
    Bytes row = new Bytes();
    KeyFormat.appendCells(
        first.array(),
        KeyFormat.skip(first.array(), 0, descending ? 1 : 0),
        first.length(),
        row,
        new Value());
    assertThat(Cells.of(new Row().parse(RowFormat.endRow(row))))
        .isEqualTo(descending ? List.of("x") : Arrays.asList(a, "x"));
  }

  @Property(seed = "2", tries = 100)
  void countsAgreeWithAHashMapUnderAnyBoundOnMemory(@ForAll Random random) throws IOException {
    Dice dice = new Dice(random);
    Map<String, Long> expected = new HashMap<>();
    Map<String, Long> counted = new HashMap<>();
    KeyCounts counts =
        new KeyCounts(
            1L << (14 + dice.below(8)),
            (key, count) -> counted.merge(new String(key.toArray(), UTF_8), count, Long::sum));
    for (String word :
        dice.some(0, 5000, () -> dice.pick("", "\0", "a shared prefix") + dice.text(4))) {
      byte[] padded = ("<" + word + dice.text(9)).getBytes(UTF_8);
      counts.add(padded, 1, 1 + word.getBytes(UTF_8).length);
      expected.merge(word, 1L, Long::sum);
    }
    counts.flush();

    assertThat(counted).isEqualTo(expected);
  }

  @Property(seed = "6", tries = 100)
  void sortingByPrefixesGivesTheOrderOfWholeKeys(@ForAll Random random) {
    Dice dice = new Dice(random);
    String shared = "p".repeat(dice.below(60));
    List<byte[]> keys =
        new ArrayList<>(
            dice.some(
                0,
                3000,
                () ->
                    (dice.pick("", shared) + dice.text(2) + "\0".repeat(dice.below(3)))
                        .getBytes(UTF_8)));
    byte[][] expected = keys.stream().sorted(Arrays::compareUnsigned).toArray(byte[][]::new);

    PrefixSort.sort(keys);

    assertThat(keys.toArray(byte[][]::new)).isDeepEqualTo(expected);
  }

  @Property(seed = "3", tries = 60)
  void sortingAndSpoolingGiveTheSameOnDiskAsInMemory(@ForAll Random random) throws IOException {
    Dice dice = new Dice(random);
    Disk disk = new Disk(1L << (5 + dice.below(12)));
    Sorter sorter = new Sorter(disk);
    Spool spool = new Spool(disk);
    for (int round = 0; round < 2; round++) {
      List<String> words = dice.some(0, 400, () -> dice.text(12));
      for (String word : words) {
        sorter.add(new Bytes().append(word.getBytes(UTF_8)));
        spool.add(word.getBytes(UTF_8));
      }
      List<String> sorted = new ArrayList<>();
      List<String> twice = new ArrayList<>();
      sorter.drain(key -> sorted.add(new String(key, UTF_8)));
      spool.visit(record -> twice.add(new String(record, UTF_8)));
      spool.visit(record -> twice.add(new String(record, UTF_8)));
      spool.clear();

      assertThat(sorted).isEqualTo(words.stream().sorted(BY_CODE_POINT).toList());
      assertThat(twice).isEqualTo(Stream.concat(words.stream(), words.stream()).toList());
      assertThat(disk.used()).hasValue(0);
    }
  }

  @Property(seed = "5", tries = 60)
  void aRecordListIsTheSameOnDiskAsAListInMemory(@ForAll Random random) throws IOException {
    Dice dice = new Dice(random);
    Disk disk = new Disk(1L << (6 + dice.below(6)));
    RecordList list = new RecordList(disk, disk.memory());
    RecordList.Reader reader = list.reader();
    List<String> all = new ArrayList<>();
    int start = 0;

    for (int step = 0; step < 300; step++) {
      // Long runs of one change, so that the list crosses many blocks in each direction.
      int change = dice.below(5);
      for (int times = dice.below(30); times > 0; times--) {
        if (change < 3) {
          all.add(dice.text(4));
          list.add(all.get(all.size() - 1).getBytes(UTF_8));
        } else if (change == 3 && start < all.size()) {
          all.remove(all.size() - 1);
          list.dropLast();
        } else if (start < all.size()) {
          list.dropBefore(++start);
        }
      }
      assertThat(List.of(list.start(), list.end()))
          .containsExactly((long) start, (long) all.size());
      for (int looks = 0; looks < 3 && start < all.size(); looks++) {
        int number = Math.max(start, all.size() - 1 - dice.below(looks == 0 ? all.size() : 20));
        assertThat(new String(reader.get(number), UTF_8)).isEqualTo(all.get(number));
      }
    }
    list.clear();
    assertThat(disk.used()).hasValue(0);
  }

  @Property(seed = "4", tries = 200)
  void aSorterWithALimitGivesTheLeastKeysOnDiskAsInMemory(@ForAll Random random)
      throws IOException {
    Dice dice = new Dice(random);
    Disk disk = new Disk(1L << (5 + dice.below(12)));
    Sorter sorter = new Sorter(disk);
    int limit = 1 + dice.below(60);
    List<String> words = dice.some(0, 400, () -> dice.text(3));
    List<String> kept = new ArrayList<>();

    sorter.keepLeast(limit);
    for (String word : words) {
      sorter.add(new Bytes().append(word.getBytes(UTF_8)));
    }
    sorter.drain(key -> kept.add(new String(key, UTF_8)));

    assertThat(kept).isEqualTo(words.stream().sorted(BY_CODE_POINT).limit(limit).toList());
    assertThat(disk.used()).hasValue(0);
  }
}
