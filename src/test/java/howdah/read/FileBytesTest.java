package howdah.read;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import howdah.dataset.TestOptions;
import howdah.error.Remedy;
import howdah.format.file.DataFile;
import howdah.format.row.PartitionCells;
import howdah.read.input.SourceFile;
import howdah.testing.Packed;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.commons.io.input.BrokenInputStream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;

/** How a file's bytes are unpacked and decoded, before any of its lines is judged. */
class FileBytesTest {
  @Test
  void aGzipFileIsReadWholeOrRefusedWhereverItIsDamaged() throws IOException {
    byte[] first = Packed.gzip("n\n1\n2\n".getBytes(UTF_8));
    byte[] whole = ArrayUtils.addAll(first, Packed.gzip("3\n4\n".getBytes(UTF_8)));
    assertThat(Read.files(List.of(whole)).table()).isEqualTo("1 / 2 / 3 / 4");

    for (int at = 2; at < whole.length; at++) {
      byte[] cut = Arrays.copyOf(whole, at);
      byte[] changed = whole.clone();
      changed[at] ^= 0x04;
      // A cut between the members leaves a whole file, and so does a change to a member's date.
      for (byte[] damaged : at == first.length ? List.of(changed) : List.of(cut, changed)) {
        Dialogue dialogue = Dialogue.start(damaged, List.of());
        assertThat(dialogue.asks() ? dialogue.question() : dialogue.read().table())
            .as("byte %d", at)
            .isIn("file0 is a damaged or incomplete gzip file. Pack it again.", "1 / 2 / 3 / 4");
      }
    }
  }

  @Test
  void aGzipFileThatIsCutAfterUndecodableBytesIsRefusedAsDamaged() throws IOException {
    byte[] noise = new byte[200_000];
    new Random(1).nextBytes(noise);
    byte[] packed = Packed.gzip(ArrayUtils.addAll("a\n".getBytes(UTF_8), noise));

    for (int length = 500; length < packed.length; length += 20_000) {
      assertThat(Dialogue.start(Arrays.copyOf(packed, length), List.of("format=text")).question())
          .contains("gzip");
    }
  }

  @Test
  void aFailureToFetchAGzipFileIsNotCalledDamage() throws IOException {
    byte[] start = Arrays.copyOf(Packed.gzip("x".repeat(100).getBytes(UTF_8)), 18);
    IOException outage = new IOException("The DataNode is away");
    SourceFile file =
        new SourceFile(
            new DataFile("a.gz", "/a.gz", 0, 100, DataFile.OWN),
            any ->
                new SequenceInputStream(
                    new ByteArrayInputStream(start), new BrokenInputStream(() -> outage)),
            null,
            true,
            PartitionCells.NONE,
            null);

    assertThatThrownBy(
            () ->
                Converter.convert(
                    List.of(file),
                    new TestOptions(List.of()).readOptions(),
                    Read.LIMITS,
                    Destination.NOWHERE,
                    null))
        .isSameAs(outage);
  }

  @Test
  void anEncodingIsSuggestedOnlyIfItDecodesTheFile() {
    byte[] japanese = "名前,数\n髙橋①、,1\n".getBytes(Charset.forName("windows-31j"));

    for (List<String> options :
        List.of(
            List.<String>of(), List.of("encoding=Shift_JIS"), List.of("encoding=windows-1252"))) {
      Dialogue dialogue = Dialogue.start(japanese, options);

      assertThat(dialogue.question()).contains("Japanese Excel, set encoding=windows-31j");
      assertThat(dialogue.remedies())
          .extracting(Remedy::inWords)
          .doesNotContain("encoding=UTF-8", "encoding=windows-1252");
      assertThat(dialogue.leadsTo(read -> read.table().equals("髙橋①、|1"), 1)).isTrue();
    }
  }

  @Test
  void utf16IsSuggestedForNulsOnlyIfTheFileCouldBeThat() {
    byte[] unmarked = "key,value\nab,12\n".getBytes(UTF_16LE);

    assertThat(Dialogue.start(unmarked, List.of()).leadsTo(read -> read.table().equals("ab|12"), 1))
        .isTrue();
    assertThat(Dialogue.start("a,b\n1,x\0y\n").remedies()).isEmpty();
  }

  @Test
  void anUploadIsLimitedByItsUnpackedSize() throws IOException {
    byte[] packed = Packed.gzip(("x".repeat(1 << 19) + "\n").repeat(70).getBytes(UTF_8));

    assertThatThrownBy(() -> Read.files(List.of(packed, packed), "format=text"))
        .hasMessageContaining("limit of 64 MiB");
  }
}
