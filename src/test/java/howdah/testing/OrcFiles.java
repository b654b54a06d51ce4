package howdah.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;

/** Writes ORC files with ORC's own writer. */
public final class OrcFiles {
  private OrcFiles() {}

  /** Fills one row of a batch in. */
  public interface Filler {
    void fill(ColumnVector[] columns, int row);
  }

  /** Each list of fillers is a stripe. */
  public static byte[] write(String schema, CompressionKind codec, List<List<Filler>> stripes)
      throws IOException {
    Path folder = Files.createTempDirectory("orc");
    Configuration none = new Configuration(false);
    TypeDescription type = TypeDescription.fromString(schema);
    try (RawLocalFileSystem local = new RawLocalFileSystem()) {
      local.initialize(URI.create("file:///"), none);
      try (Writer writer =
          OrcFile.createWriter(
              new org.apache.hadoop.fs.Path(folder.resolve("a.orc").toString()),
              OrcFile.writerOptions(none)
                  .fileSystem(local)
                  .setSchema(type)
                  .compress(codec)
                  .useUTCTimestamp(true)
                  .setProlepticGregorian(true))) {
        int written = 0;
        for (List<Filler> stripe : stripes) {
          VectorizedRowBatch batch = type.createRowBatch(stripe.size());
          stripe.forEach(filler -> filler.fill(batch.cols, batch.size++));
          if (written++ > 0) {
            // This ends the stripe before.
            writer.writeIntermediateFooter();
          }
          writer.addRowBatch(batch);
        }
      }
      return Files.readAllBytes(folder.resolve("a.orc"));
    } finally {
      FileUtils.deleteQuietly(folder.toFile());
    }
  }

  /** A column n that counts from zero, and its text in a column s, in stripes of a hundred rows. */
  public static byte[] numbers(int stripes, CompressionKind codec) throws IOException {
    IntFunction<Filler> row =
        n ->
            (columns, at) -> {
              ((LongColumnVector) columns[0]).vector[at] = n;
              ((BytesColumnVector) columns[1])
                  .setRef(at, ("v" + n).getBytes(UTF_8), 0, ("v" + n).length());
            };
    return write(
        "struct<n:bigint,s:string>",
        codec,
        IntStream.range(0, stripes)
            .mapToObj(
                stripe -> IntStream.range(100 * stripe, 100 * stripe + 100).mapToObj(row).toList())
            .toList());
  }
}
