package howdah.dataset.read;

import howdah.mapreduce.row.RowFormat;
import howdah.web.Gates;
import howdah.web.HowdahException;
import howdah.web.Words;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.zip.ZipException;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A file's characters, within the limits. Whoever parses them says where each row starts, and an
 * endless row is refused before it has filled the heap.
 */
final class FileText implements Closeable {
  private static final int BUFFER = 64 << 10;

  /** What buffers may have read past the start of a row. */
  private static final int READ_AHEAD = 4 * BUFFER;

  private final SourceFile file;
  private final ReadLimits limits;
  private final long unpackedBefore;
  private final FileBytes bytes;
  private final BoundedInputStream counted;
  private final BufferedReader reader;
  private long line;
  private long rowChars;
  private boolean rowHasLineBreak;
  private boolean hasLongRows;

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
  static FileText open(SourceFile file, ReadLimits limits, long unpackedBefore) throws IOException {
    FileText text;
    try {
      text = new FileText(file, limits, unpackedBefore);
    } catch (ZipException | EOFException e) {
      throw brokenGzip(file);
    }
    try {
      if (text.peek(1).isEmpty()) {
        throw file.unreadable("is empty.");
      }
      return text;
    } catch (IOException | RuntimeException e) {
      text.close();
      throw e;
    }
  }

  Charset charset() {
    return bytes.charset();
  }

  boolean gzip() {
    return bytes.gzip();
  }

  long unpackedSoFar() {
    return unpackedBefore + counted.getCount();
  }

  Reader reader() {
    return reader;
  }

  /** The next characters, which will be read again. */
  String peek(int count) throws IOException {
    char[] chars = new char[count];
    reader.mark(count);
    int read = IOUtils.read(reader, chars);
    reader.reset();
    return new String(chars, 0, read);
  }

  void startRow(long line) {
    this.line = line;
    rowChars = 0;
    rowHasLineBreak = false;
  }

  @Nullable String readLine() throws IOException {
    startRow(line + 1);
    return reader.readLine();
  }

  void skipLines(int count) throws IOException {
    for (int i = 0; i < count; i++) {
      if (readLine() == null) {
        throw file.unreadable("has only " + i + " lines, and skipRows is " + count + ".");
      }
    }
  }

  /** A line or a cell in NFC, without the NULs that pad it. */
  String clean(String text) {
    String unpadded = StringUtils.strip(text, "\0");
    if (unpadded.indexOf('\0') >= 0) {
      throw file.unreadable(
          line,
          "there is a NUL character in the text. If the file is UTF-16, set encoding=UTF-16LE; a binary file cannot be read.");
    }
    return Words.normalize(unpadded);
  }

  HowdahException tooLong() {
    return HowdahException.overLimit(
        "file",
        file.at(line)
            + " is over the limit of "
            + Words.size(limits.lineBytes())
            + " for a line or row.");
  }

  private static HowdahException brokenGzip(SourceFile file) {
    return file.unreadable("is a damaged or incomplete gzip file. Pack it again.");
  }

  /** A strict decoder does not say where it stopped, so a forgiving one goes there again. */
  private HowdahException undecodable() throws IOException {
    char standIn = '\uFFFF';
    CharsetDecoder forgiving =
        charset()
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE)
            .replaceWith(String.valueOf(standIn));
    try (LineNumberReader again =
        new LineNumberReader(new InputStreamReader(FileBytes.open(file).stream(), forgiving))) {
      int next;
      do {
        next = again.read();
      } while (next >= 0 && next != standIn);
      return file.unreadable(
          again.getLineNumber() + 1L,
          "the bytes are not "
              + charset()
              + " text. Set encoding to the one that the file was saved in, such as encoding=windows-1252 for Excel's CSV in western Europe and the Americas.");
    }
  }

  @Override
  public void close() throws IOException {
    if (hasLongRows) {
      hasLongRows = false;
      Gates.LONG_ROWS.release();
    }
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
        throw undecodable();
      } catch (ZipException | EOFException e) {
        if (gzip()) {
          throw brokenGzip(file);
        }
        throw e;
      }
      if (unpackedSoFar() > limits.bytes()) {
        throw HowdahException.overLimit(
            "file",
            "unpacked, the upload is over the limit of " + Words.size(limits.bytes()) + ".");
      }
      if (rowChars > READ_AHEAD) {
        watchLongRow();
        rowHasLineBreak |=
            count > 0
                && CharBuffer.wrap(into, offset, count)
                    .chars()
                    .anyMatch(c -> c == '\n' || c == '\r');
      }
      rowChars += count;
      return count;
    }

    private void watchLongRow() {
      if (rowChars > (long) limits.lineBytes() + READ_AHEAD) {
        throw rowHasLineBreak
            ? file.unreadable(
                line,
                "a quote opens in this row and is still open at the limit of "
                    + Words.size(limits.lineBytes())
                    + " for a row. Close it, or double it inside a quoted cell.")
            : tooLong();
      }
      if (rowChars > RowFormat.LONG_ROW && !hasLongRows) {
        Gates.LONG_ROWS.acquireUninterruptibly();
        hasLongRows = true;
      }
    }

    @Override
    public void close() throws IOException {
      decoded.close();
    }
  }
}
