package howdah.read;

import howdah.format.text.FileText;
import howdah.format.text.PieceConverter;
import howdah.format.text.PieceReport;
import howdah.read.input.ReadLimits;
import howdah.read.input.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a converter over every file, here or in tasks, for a format whose lines need no judging. */
final class Scanner {
  /** Hears of each piece in order. Its lines come after so many of its file's. */
  interface Listener {
    default void note(int file, long linesBefore, byte[] note) throws IOException {}

    void report(PieceReport report, long linesBefore);
  }

  private final List<SourceFile> files;
  private final ReadLimits limits;
  private final Destination destination;
  private @Nullable Tasks tasks;
  private final BitSet uncut = new BitSet();

  Scanner(
      List<SourceFile> files, ReadLimits limits, Destination destination, @Nullable Tasks tasks) {
    this.files = files;
    this.limits = limits;
    this.destination = destination;
    this.tasks = tasks;
  }

  /** Gives the listener that heard a whole scan. The functions are given a file's position. */
  <L extends Listener> L scan(
      IntFunction<PieceConverter> converters, IntPredicate mayBeCut, Supplier<L> listeners)
      throws IOException {
    while (true) {
      destination.restart();
      L listener = listeners.get();
      try {
        if (tasks == null) {
          scanHere(converters, listener);
        } else {
          Pieces pieces =
              new Pieces(
                  files, limits, converters, file -> mayBeCut.test(file) && !uncut.get(file));
          hear(tasks.convert(pieces), listener);
        }
        return listener;
      } catch (Reports.BadCutException e) {
        // Each time, one more file is left uncut.
      } catch (Tasks.HopelessException e) {
        tasks = null;
      }
    }
  }

  private void scanHere(IntFunction<PieceConverter> converters, Listener listener)
      throws IOException {
    long unpacked = 0;
    for (int file = 0; file < files.size(); file++) {
      PieceReport report = new PieceReport(file, 0, true);
      try (FileText text = files.get(file).open(limits, unpacked)) {
        converters
            .apply(file)
            .convert(
                text,
                destination.rowsOf(files.get(file)),
                note -> listener.note(report.file, 0, note),
                report);
        report.describe(text);
      }
      unpacked += report.unpackedBytes;
      listener.report(report, 0);
    }
  }

  private void hear(InputStream notes, Listener listener) throws IOException {
    try (Reports reports = new Reports(notes, files, limits, uncut)) {
      for (int file = 0; file < files.size(); ) {
        PieceReport report = reports.next(file);
        for (byte[] note = reports.nextNote(); note != null; note = reports.nextNote()) {
          listener.note(file, reports.linesBefore(), note);
        }
        listener.report(report, reports.linesBefore());
        file += report.endsFile ? 1 : 0;
      }
    }
  }
}
