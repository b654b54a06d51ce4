package howdah.format.text;

import howdah.engine.spelling.Unicode;
import howdah.engine.value.TooMuchDataException;
import howdah.format.row.RowFormat;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.util.function.LongConsumer;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A file's characters, as lines or for a parser, within the limits. An endless row is refused
 * before it has filled the heap.
 */
public final class FileText implements Closeable {
  private static final int BUFFER = 16 << 10;

  /** How many characters the buffers may have read ahead of a row. */
  private static final int READ_AHEAD = 4 * BUFFER;

  private final FileBytes bytes;
  private final TextLimits limits;
  private final TextFault.Refuser refuser;
  private final LongConsumer beforeLongRows;
  private final BoundedInputStream counted;
  private final BufferedReader reader;
  private long line;

  /** How many characters were read since {@link #beginRow}, or -1 before its first call. */
  private long rowChars = -1;

  /** {@code beforeLongRows} is given the bytes that a row may reach, before memory is taken. */
  public FileText(
      FileBytes bytes, TextLimits limits, TextFault.Refuser refuser, LongConsumer beforeLongRows)
      throws IOException {
    this.bytes = bytes;
    this.limits = limits;
    this.refuser = refuser;
    this.beforeLongRows = beforeLongRows;
    counted = BoundedInputStream.builder().setInputStream(bytes.stream).get();
    reader =
        new BufferedReader(
            new Guard(new InputStreamReader(counted, bytes.charset.newDecoder())), BUFFER);
  }

  public FileBytes bytes() {
    return bytes;
  }

  public TextLimits limits() {
    return limits;
  }

  /** How many bytes have been read, unpacked. */
  public long unpacked() {
    return counted.getCount();
  }

  /** Up to {@code count} of the next characters, without consuming them. */
  public String peek(int count) throws IOException {
    char[] chars = new char[count];
    reader.mark(count);
    int read = IOUtils.read(reader, chars);
    reader.reset();
    return new String(chars, 0, read);
  }

  public @Nullable String readLine() throws IOException {
    beginRow(line + 1);
    return reader.readLine();
  }

  /** The number of the line last read. */
  public long line() {
    return line;
  }

  /** For a parser, which either bounds its rows itself or calls {@link #beginRow} before each. */
  public Reader reader() {
    return reader;
  }

  public void beginRow(long firstLine) {
    line = firstLine;
    rowChars = 0;
  }

  /** Puts a line or a cell in NFC and strips its padding of NULs. {@code number} is its line. */
  public String clean(String text, long number) {
    String unpadded = StringUtils.strip(text, "\0");
    if (unpadded.indexOf('\0') >= 0) {
      throw refuse(TextFault.Kind.NUL, number);
    }
    try {
      return Unicode.normalize(unpadded);
    } catch (TooMuchDataException e) {
      throw refuse(TextFault.Kind.TOO_MANY_MARKS, number);
    }
  }

  public RuntimeException tooFewLines(long lines, int skipRows) {
    return refuser.refuse(
        new TextFault(TextFault.Kind.TOO_FEW_LINES, lines, String.valueOf(skipRows)));
  }

  public RuntimeException refuse(TextFault.Kind kind, long number) {
    return refuser.refuse(new TextFault(kind, number, ""));
  }

  /**
   * Asks for memory for a row that has passed {@code characters}. The row may double before the
   * next call, and take two bytes a character.
   */
  public void expectLongRows(long characters) {
    beforeLongRows.accept(Math.min(limits.lineBytes, 4 * Long.highestOneBit(characters)));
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
        throw refuse(TextFault.Kind.UNDECODABLE, 0);
      }
      if (unpacked() > limits.bytes) {
        throw refuse(TextFault.Kind.TOO_LARGE, 0);
      }
      if (rowChars > (long) limits.lineBytes + READ_AHEAD) {
        throw refuse(TextFault.Kind.TOO_LONG, line);
      } else if (rowChars > RowFormat.LONG_ROW) {
        expectLongRows(rowChars);
      }
      rowChars += rowChars < 0 ? 0 : count;
      return count;
    }

    @Override
    public void close() throws IOException {
      decoded.close();
    }
  }
}
