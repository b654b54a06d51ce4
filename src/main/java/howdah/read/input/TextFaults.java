package howdah.read.input;

import howdah.engine.spelling.Unicode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.error.Remedy;
import howdah.format.text.FileBytes;
import howdah.format.text.TextFault;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.commons.io.IOUtils;

/**
 * Turns a {@link TextFault} into a refusal that says what is wrong with a file's text.
 *
 * @param start the offset of the piece in which the fault was met
 * @param linesBefore the file's lines before that piece
 */
public record TextFaults(SourceFile file, ReadLimits limits, long start, long linesBefore)
    implements TextFault.Refuser {
  /** How much of a refused dataset is unpacked to see whether damage was the real cause. */
  private static final long MOST_BYTES_VERIFIED = 256 << 20;

  @Override
  public HowdahException refuse(TextFault fault) {
    long line = linesBefore + fault.line;
    try {
      return switch (fault.kind) {
        case DAMAGED ->
            file.question("is a damaged or incomplete %s file. Pack it again.", fault.detail)
                .refusal();
        case CONTRARY_MARK ->
            file.question(
                    "starts with the byte-order mark of %s, but its encoding is given as %s.",
                    fault.detail, String.valueOf(file.declared()))
                .answer("to go by the mark", Remedy.of("encoding", fault.detail))
                .refusal();
        case UNDECODABLE -> new Encodings(file, limits).undecodable(start, linesBefore).refusal();
        case NUL -> new Encodings(file, limits).hasNul(line).refusal();
        case TOO_MANY_MARKS ->
            file.overLimit(line, Unicode.LONGEST_RUN_OF_MARKS + " combining marks in a row");
        case TOO_LONG ->
            file.overLimit(line, Messages.size(limits.lineBytes()) + " for a line or row");
        case TOO_WIDE -> file.overLimit(line, limits.columns() + " columns");
        case TOO_LARGE -> limits.tooLarge();
        case TOO_FEW_LINES ->
            file.question("has only %d lines, and skipRows is %s.", line, fault.detail)
                .answer("to read them", Remedy.of("skipRows", 0))
                .refusal();
      };
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Refuses a damaged packed file. Its garbled text may have been refused for something else. */
  public static void refuseDamage(List<SourceFile> files, ReadLimits limits) throws IOException {
    long allowance = MOST_BYTES_VERIFIED;
    for (int i = 0; i < files.size() && allowance > 0; i++) {
      try (FileBytes bytes = files.get(i).unpack(limits)) {
        allowance -=
            Math.max(
                bytes.compression == null ? 0 : IOUtils.skip(bytes.stream, allowance),
                MOST_BYTES_VERIFIED / 1000);
      }
    }
  }
}
