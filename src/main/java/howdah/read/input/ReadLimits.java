package howdah.read.input;

import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.format.csv.Line;
import howdah.format.text.TextLimits;

/** The most that a dataset may hold, unpacked. */
public record ReadLimits(long bytes, int lineBytes, int columns, ReadingMemory memory) {
  public static final int LONGEST_NAME = Line.LONGEST_NAME;
  public static final int LONGEST_HEADER = 200_000;

  /** The limits for one file, after earlier files unpacked to {@code unpackedBefore} bytes. */
  public TextLimits forText(long unpackedBefore) {
    return new TextLimits(bytes - unpackedBefore, lineBytes, columns);
  }

  public HowdahException tooLarge() {
    return HowdahException.overLimit(
        "file", "unpacked, the files are over the limit of " + Messages.size(bytes) + ".");
  }
}
