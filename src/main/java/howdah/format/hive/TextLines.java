package howdah.format.hive;

import howdah.format.file.DataFile;
import howdah.format.file.OpenFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.util.LineReader;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a Hive table's text file, below its header. As in Hive, the file's suffix names its
 * codec.
 */
public final class TextLines implements Closeable {
  /** A file that is not compressed is divided into row groups of about this size. */
  private static final int GROUP_BYTES = 16 << 20;

  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  /** Continues a sentence that starts with the name of a file that could not be unpacked. */
  public static final String DAMAGED =
      "is damaged or incomplete, or is not compressed as its suffix says.";

  /** Takes the rows and the bytes of each row group in turn. */
  public interface GroupSink {
    void accept(long rows, long bytes);
  }

  private final DataFile file;
  private final TextOptions options;
  private final int lineBytes;
  private final LineReader lines;
  private final boolean isCompressed;
  private final Text line = new Text();
  private long position;

  /** {@code firstByte} is where a row group starts. */
  public TextLines(OpenFile opened, TextOptions options, long firstByte, int lineBytes)
      throws IOException {
    this.options = options;
    this.lineBytes = lineBytes;
    file = opened.file();
    position = firstByte;
    opened.seek(firstByte);
    InputStream bytes = CloseShieldInputStream.wrap(opened);
    CompressionCodec codec = codecOf(file);
    isCompressed = codec != null;
    lines = new LineReader(codec == null ? bytes : codec.createInputStream(bytes));
    for (int skipped = 0; firstByte == 0 && skipped < options.headerLines && next() != null; ) {
      skipped++;
    }
  }

  private static @Nullable CompressionCodec codecOf(DataFile file) {
    if (file.name.matches("(?s).*\\.(zst|lz4|lzo|lzo_deflate)")) {
      throw file.unreadable(
          "is text in a codec that Howdah does not read in a Hive table. It reads gzip, deflate, bzip2 and Snappy.");
    }
    return new CompressionCodecFactory(new Configuration(false)).getCodec(new Path(file.name));
  }

  /** The next line, which is good until the next call, or null after the last. */
  @Nullable Text next() throws IOException {
    int consumed = lines.readLine(line, lineBytes + 1, lineBytes + 1);
    if (line.getLength() > lineBytes) {
      throw file.overLimit("has a line over the limit of " + lineBytes + " bytes.");
    } else if (position == 0
        && line.getLength() >= BYTE_ORDER_MARK.length
        && Arrays.equals(BYTE_ORDER_MARK, Arrays.copyOf(line.getBytes(), BYTE_ORDER_MARK.length))) {
      line.set(Arrays.copyOfRange(line.getBytes(), BYTE_ORDER_MARK.length, line.getLength()));
    }
    position += consumed;
    return consumed == 0 ? null : line;
  }

  /**
   * Counts the rows of the whole file. {@code onProgress} is given the bytes of text read since its
   * last call, and may throw.
   */
  public void count(GroupSink groups, LongConsumer onProgress) throws IOException {
    List<long[]> counted = new ArrayList<>();
    long groupStart = 0;
    long reported = 0;
    long rows = 0;
    while (next() != null) {
      rows++;
      if (position - reported >= GROUP_BYTES) {
        onProgress.accept(position - reported);
        reported = position;
        if (!isCompressed) {
          counted.add(new long[] {rows, position - groupStart});
          groupStart = position;
          rows = 0;
        }
      }
    }
    onProgress.accept(position - reported);
    counted.add(new long[] {rows, position - groupStart});
    long left = counted.stream().mapToLong(group -> group[0]).sum() - options.footerLines;
    for (int i = 0; left > 0; left -= counted.get(i++)[0]) {
      groups.accept(Math.min(left, counted.get(i)[0]), counted.get(i)[1]);
    }
  }

  /** Leaves the file open. */
  @Override
  public void close() throws IOException {
    lines.close();
  }
}
