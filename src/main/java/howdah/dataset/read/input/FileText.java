package howdah.dataset.read.input;

import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.error.Remedy;
import howdah.mapreduce.csv.CsvParser;
import howdah.mapreduce.csv.CsvRecord;
import howdah.mapreduce.csv.Dialect;
import howdah.mapreduce.row.RowFormat;
import howdah.mapreduce.text.Unicode;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A file's characters, as lines or as CSV records, within the limits. An endless row is refused
 * before it has filled the heap.
 */
public final class FileText implements Closeable {
  private static final int BUFFER = 16 << 10;

  /** What buffers may have read past the start of a line. */
  private static final int READ_AHEAD = 4 * BUFFER;

  /** Room in a record for its quotes and padding, which the limit does not count. */
  private static final int MARKUP = 1 << 20;

  /** How much of a refused upload is unpacked to see whether damage was the real cause. */
  private static final long MOST_BYTES_VERIFIED = 256 << 20;

  private final SourceFile file;
  private final ReadLimits limits;
  private final long unpackedBefore;
  private final FileBytes bytes;
  private final BoundedInputStream counted;
  private final BufferedReader reader;
  private long line;

  /** The characters fetched for the line in hand. It is negative while no line is being read. */
  private long lineChars = -1;

  private FileText(SourceFile file, ReadLimits limits, long unpackedBefore) throws IOException {
    this.file = file;
    this.limits = limits;
    this.unpackedBefore = unpackedBefore;
    bytes = FileBytes.open(file);
    counted = BoundedInputStream.builder().setInputStream(bytes.stream()).get();
    reader =
        new BufferedReader(
            new Guard(new InputStreamReader(counted, bytes.charset().newDecoder())), BUFFER);
  }

  /** {@code unpackedBefore} is the size of the upload's earlier files. */
  public static FileText open(SourceFile file, ReadLimits limits, long unpackedBefore)
      throws IOException {
    FileText text = new FileText(file, limits, unpackedBefore);
    try {
      if (text.peek(1).isEmpty()) {
        throw file.question("is empty.").refusal();
      }
      return text;
    } catch (IOException | RuntimeException e) {
      text.close();
      throw e;
    }
  }

  /**
   * Refuses a damaged gzip file. Its garbled text may have been refused for something else first.
   */
  public static void refuseDamage(List<SourceFile> files) throws IOException {
    long allowance = MOST_BYTES_VERIFIED;
    for (SourceFile file : files) {
      FileBytes bytes = FileBytes.open(file);
      try (InputStream stream = bytes.stream()) {
        allowance -= bytes.gzip() ? IOUtils.skip(stream, allowance) : 0;
      }
    }
  }

  public Charset charset() {
    return bytes.charset();
  }

  public boolean gzip() {
    return bytes.gzip();
  }

  public long unpackedSoFar() {
    return unpackedBefore + counted.getCount();
  }

  /** The next characters, which will be read again. */
  public String peek(int count) throws IOException {
    char[] chars = new char[count];
    reader.mark(count);
    int read = IOUtils.read(reader, chars);
    reader.reset();
    return new String(chars, 0, read);
  }

  public @Nullable String readLine() throws IOException {
    line++;
    lineChars = 0;
    return reader.readLine();
  }

  /** The number of the line last read. */
  public long line() {
    return line;
  }

  /** Reads the file as CSV, from its start. Give each record to {@link #check}. */
  public CsvParser parser(Dialect dialect) {
    return new CsvParser(
        reader, dialect, limits.lineBytes() + MARKUP, limits.columns(), this::expectLongRows);
  }

  /** Cleans the record's cells, and refuses it if it is past a limit. */
  public void check(CsvRecord record) {
    if (record.outcome() == CsvRecord.Outcome.TOO_WIDE) {
      throw file.overLimit(record.line(), limits.columns() + " columns");
    }
    record.clean(cell -> clean(cell, record.line()));
    if (record.outcome() == CsvRecord.Outcome.TOO_LONG || record.exceeds(limits.lineBytes())) {
      throw tooLong(record.line());
    }
  }

  /** A line or a cell in NFC, without the NULs that pad it. */
  public String clean(String text, long number) {
    String unpadded = StringUtils.strip(text, "\0");
    if (unpadded.indexOf('\0') >= 0) {
      throw Encodings.hasNul(file, number, bytes).refusal();
    }
    return Unicode.normalize(unpadded);
  }

  public HowdahException tooLong(long number) {
    return file.overLimit(number, Messages.size(limits.lineBytes()) + " for a line or row");
  }

  public HowdahException tooFewLines(long lines, int skipRows) {
    return file.question("has only %d lines, and skipRows is %d.", lines, skipRows)
        .answer("to read them", Remedy.of("skipRows", 0))
        .refusal();
  }

  /**
   * A row has passed this many characters. It may double before the next call, and have two bytes a
   * character.
   */
  private void expectLongRows(long characters) {
    limits.memory().expectRowsOf(Math.min(limits.lineBytes(), 4 * Long.highestOneBit(characters)));
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  private final class Guard extends Reader {
    private final Reader decoded;

    Guard(Reader decoded) {
      this.decoded = decoded;
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
      int count;
      try {
        count = decoded.read(into, offset, length);
      } catch (CharacterCodingException e) {
        throw Encodings.undecodable(file).refusal();
      }
      if (unpackedSoFar() > limits.bytes()) {
        throw HowdahException.overLimit(
            "file",
            "unpacked, the upload is over the limit of " + Messages.size(limits.bytes()) + ".");
      }
      if (lineChars > (long) limits.lineBytes() + READ_AHEAD) {
        throw tooLong(line);
      } else if (lineChars > RowFormat.LONG_ROW) {
        expectLongRows(lineChars);
      }
      lineChars += lineChars < 0 ? 0 : count;
      return count;
    }

    @Override
    public void close() throws IOException {
      decoded.close();
    }
  }
}
