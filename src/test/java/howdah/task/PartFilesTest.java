package howdah.task;

import static org.assertj.core.api.Assertions.assertThat;

import howdah.engine.pass.Scan;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class PartFilesTest {
  /** Each byte as its file and its offset there. */
  private static List<String> bytesOf(List<ByteRange> ranges) {
    return ranges.stream()
        .flatMap(
            range ->
                LongStream.range(range.start(), range.start() + range.length())
                    .mapToObj(offset -> range.file() + ":" + offset))
        .toList();
  }

  @Property(seed = "1", tries = 500)
  void betweenTwoPositionsLieTheBytesOfThePartsEndToEnd(
      @ForAll @Size(max = 8) List<@IntRange(max = 3) Integer> lengths,
      @ForAll @IntRange(max = 20) int start,
      @ForAll @IntRange(max = 20) int length) {
    List<ByteRange> parts =
        IntStream.range(0, lengths.size())
            .mapToObj(i -> new ByteRange("/part-" + i, 0, lengths.get(i)))
            .toList();

    assertThat(
            bytesOf(
                new PartFiles(parts, new TextParts(List.of(), Scan.WHOLE), 0, 0)
                    .between(start, start + length)))
        .isEqualTo(bytesOf(parts).stream().skip(start).limit(length).toList());
  }
}
