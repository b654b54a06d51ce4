package howdah.read;

import howdah.format.text.FileBytes;
import howdah.format.text.Piece;
import howdah.format.text.PieceConverter;
import howdah.format.text.TextLimits;
import howdah.read.input.ReadLimits;
import howdah.read.input.SourceFile;
import howdah.task.ConversionSplit;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * One conversion of all of a dataset's files, ready to be divided among tasks. Small files share a
 * task, and a large one is cut at lines where a row seems to start. The task before a cut confirms
 * it by ending there.
 */
public final class Pieces {
  private static final int WINDOW = 64 << 10;
  private static final int MOST_CANDIDATES = 50;
  private static final int ROWS_TRIED = 8;

  /** Each piece's converter is in a task's memory from the start. */
  private static final int MOST_PIECES_IN_A_SPLIT = 2000;

  private final List<SourceFile> files;
  private final ReadLimits limits;
  private final IntFunction<PieceConverter> converters;
  private final IntPredicate mayBeCut;

  /** {@code converters} and {@code mayBeCut} take a file's index in {@code files}. */
  Pieces(
      List<SourceFile> files,
      ReadLimits limits,
      IntFunction<PieceConverter> converters,
      IntPredicate mayBeCut) {
    this.files = files;
    this.limits = limits;
    this.converters = converters;
    this.mayBeCut = mayBeCut;
  }

  /** The work of converting all the files, measured in bytes of plain text. */
  public long weight() {
    return files.stream().mapToLong(SourceFile::weight).sum();
  }

  /** Opens the files for splits that are converted in this process. */
  public Piece.Opener opener() {
    return (number, file, start) -> files.get(number).bytes().open(start);
  }

  /** Gives {@code sink} splits that weigh about {@code splitBytes}, in the order of the rows. */
  public void divide(long splitBytes, IOConsumer<ConversionSplit> sink) throws IOException {
    Division division = new Division(splitBytes, sink);
    for (int number = 0; number < files.size(); number++) {
      division.add(number);
    }
    division.flush();
  }

  /** The offset of a line at or after the target on which a row seems to start. */
  private static OptionalLong cutNear(
      SourceFile file, long target, Charset charset, PieceConverter converter, TextLimits limits)
      throws IOException {
    byte[] window;
    try (InputStream in = file.bytes().open(target - 1)) {
      window = in.readNBytes(WINDOW);
    }
    int end = ArrayUtils.lastIndexOf(window, (byte) '\n') + 1;
    int candidate = 0;
    for (int tried = 0; tried < MOST_CANDIDATES; tried++) {
      candidate = ArrayUtils.indexOf(window, (byte) '\n', candidate) + 1;
      if (candidate == 0 || candidate == end) {
        break;
      }
      String text = new String(window, candidate, end - candidate, charset);
      if (converter.startsWithRows(text, ROWS_TRIED, limits)) {
        return OptionalLong.of(target - 1 + candidate);
      }
    }
    return OptionalLong.empty();
  }

  private final class Division {
    private final long splitBytes;
    private final IOConsumer<ConversionSplit> sink;
    private final List<Piece> pieces = new ArrayList<>();
    private long weight;

    Division(long splitBytes, IOConsumer<ConversionSplit> sink) {
      this.splitBytes = splitBytes;
      this.sink = sink;
    }

    void add(int number) throws IOException {
      SourceFile file = files.get(number);
      PieceConverter converter = converters.apply(number);
      long length = file.stored().length;
      Charset charset =
          (length > splitBytes && mayBeCut.test(number)) ? charsetIfCuttable(file) : null;
      long start = 0;
      long size = length / (1 + Math.max(0, length - 1) / splitBytes) + 1;
      for (long target = size; charset != null && target < length; target += size) {
        OptionalLong cut =
            target > start
                ? cutNear(file, target, charset, converter, limits.forText(0))
                : OptionalLong.empty();
        if (cut.isPresent()) {
          add(number, start, cut.getAsLong(), charset, converter, cut.getAsLong() - start);
          flush();
          start = cut.getAsLong();
        }
      }
      add(number, start, length, charset, converter, file.weight() - start);
    }

    private void add(
        int number,
        long start,
        long end,
        @Nullable Charset found,
        PieceConverter converter,
        long work)
        throws IOException {
      SourceFile file = files.get(number);
      if (weight + work / 2 > splitBytes || pieces.size() == MOST_PIECES_IN_A_SPLIT) {
        flush();
      }
      Charset charset = start == 0 ? file.declared() : found;
      pieces.add(
          new Piece(
              number,
              file.stored(),
              start,
              end,
              charset == null ? null : charset.name(),
              file.partition(),
              converter));
      weight += work;
    }

    private @Nullable Charset charsetIfCuttable(SourceFile file) throws IOException {
      try (FileBytes bytes = file.unpack(limits)) {
        return bytes.canBeSplit() ? bytes.charset : null;
      }
    }

    void flush() throws IOException {
      if (!pieces.isEmpty()) {
        sink.accept(new ConversionSplit(pieces, weight, limits.forText(0)));
        pieces.clear();
        weight = 0;
      }
    }
  }
}
