package howdah.read.input;

import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.format.cell.Witness;
import howdah.format.file.DataFile;
import howdah.format.row.PartitionCells;
import howdah.format.text.FileBytes;
import howdah.format.text.FileText;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One of a dataset's files, which can be read any number of times.
 *
 * @param packed whether it is compressed
 * @param partition the cells that its folders add to each row, as a row, or empty
 * @param sheet the sheet of a workbook that this is, written out in {@link Dialect#SHEET}
 */
public record SourceFile(
    DataFile stored,
    Opener bytes,
    @Nullable Charset declared,
    boolean packed,
    PartitionCells partition,
    @Nullable String sheet) {
  /** Compressed text is assumed to unpack to this many times its size. */
  private static final int USUAL_PACKING = 5;

  /** Opening a file takes about as long as converting this many bytes. */
  public static final int OPENING_BYTES = 64 << 10;

  public interface Opener {
    InputStream open(long start) throws IOException;
  }

  /** A file that is not in HDFS. */
  public static SourceFile inMemory(String name, byte[] content, @Nullable Charset declared) {
    return new SourceFile(
        new DataFile(name, "/", 0, content.length, DataFile.OWN),
        start -> new ByteArrayInputStream(content, (int) start, content.length),
        declared,
        false,
        PartitionCells.NONE,
        null);
  }

  public String name() {
    return stored.name;
  }

  /** The work of converting the file, measured in bytes of plain text. */
  public long weight() {
    return OPENING_BYTES + stored.length * (packed ? USUAL_PACKING : 1);
  }

  public FileBytes unpack(ReadLimits limits) throws IOException {
    return FileBytes.open(bytes.open(0), declared, new TextFaults(this, limits, 0, 0));
  }

  /** {@code unpackedBefore} is the size of the dataset's earlier files. */
  public FileText open(ReadLimits limits, long unpackedBefore) throws IOException {
    FileBytes unpacked = unpack(limits);
    try {
      FileText text =
          new FileText(
              unpacked,
              limits.forText(unpackedBefore),
              new TextFaults(this, limits, 0, 0),
              limits.memory()::expectRowsOf);
      if (Signature.of(this, unpacked) != Signature.TEXT) {
        throw question("is a binary file, not text.").refusal();
      } else if (text.peek(1).isEmpty()) {
        throw question("is empty.").refusal();
      }
      return text;
    } catch (IOException | RuntimeException e) {
      unpacked.close();
      throw e;
    }
  }

  /** Names the file and the line, or the sheet and the row, for a message. */
  public String at(long line) {
    return shortName()
        + (sheet == null ? ", line " : ", sheet " + Messages.quote(sheet) + ", row ")
        + line;
  }

  /** A value with its file and line. */
  public static String cite(Witness witness, List<SourceFile> files) {
    return Messages.quote(witness.value) + " (" + files.get(witness.file).at(witness.line) + ")";
  }

  /** The problem continues a sentence that starts with the file's name. */
  public Question question(String problem, Object... arguments) {
    return Question.of(problem, arguments).prefixedWith(shortName() + " ");
  }

  public Question question(long line, String problem, Object... arguments) {
    return Question.of(problem, arguments).prefixedWith(at(line) + ": ");
  }

  public HowdahException overLimit(long line, String limit) {
    return HowdahException.overLimit("file", at(line) + " is over the limit of " + limit + ".");
  }

  public String shortName() {
    return Messages.fileName(name());
  }
}
