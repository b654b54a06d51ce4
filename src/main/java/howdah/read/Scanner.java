package howdah.read;

import howdah.format.text.FileText;
import howdah.format.text.PieceConverter;
import howdah.format.text.PieceReport;
import howdah.read.input.ReadLimits;
import howdah.read.input.SourceFile;
import howdah.read.input.TextFaults;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a converter over every file, and tells a listener what it found. Without tasks each file is
 * one piece, which this thread converts. The listener hears the same either way.
 */
final class Scanner {
  /**
   * Receives each piece in order: its notes, then its report. {@code linesBefore} counts the lines
   * in the earlier pieces of the same file.
   */
  interface Listener {
    default void note(int file, long linesBefore, Serializable note) throws IOException {}

    void report(PieceReport report, long linesBefore);
  }

  /** The current file must be converted again, in one piece. A listener may throw this too. */
  static final class BadCutException extends RuntimeException {
    private static final long serialVersionUID = 1;

    BadCutException() {
      super(null, null, false, false);
    }
  }

  private final List<SourceFile> files;
  private final ReadLimits limits;
  private final Destination destination;
  private final @Nullable Tasks tasks;

  /** The files that have had a bad cut. */
  private final BitSet uncut = new BitSet();

  Scanner(
      List<SourceFile> files, ReadLimits limits, Destination destination, @Nullable Tasks tasks) {
    this.files = files;
    this.limits = limits;
    this.destination = destination;
    this.tasks = tasks;
  }

  /**
   * Scans all the files, starting again with a new listener after a bad cut, and returns the
   * listener that heard a whole scan. {@code converters} and {@code mayBeCut} take a file's index.
   */
  <L extends Listener> L scan(
      IntFunction<PieceConverter> converters, IntPredicate mayBeCut, Supplier<L> listeners)
      throws IOException {
    while (true) {
      destination.restart();
      L listener = listeners.get();
      if (tasks == null) {
        scanHere(converters, listener);
        return listener;
      }
      Pieces pieces =
          new Pieces(files, limits, converters, file -> mayBeCut.test(file) && !uncut.get(file));
      // Each round that fails leaves at least one more file uncut.
      if (new Round(listener).read(tasks.convert(pieces))) {
        return listener;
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

  /** Replays one round of tasks to the listener. After a bad cut, it only looks for others. */
  private final class Round {
    private final Listener listener;
    private int file;
    private long linesBefore;
    private long unpacked;
    private boolean hasBadCut;

    Round(Listener listener) {
      this.listener = listener;
    }

    /** Returns whether the listener has heard all the files. */
    boolean read(List<IOSupplier<InputStream>> notesFiles) throws IOException {
      for (IOSupplier<InputStream> notes : notesFiles) {
        try (InputStream bytes = notes.get();
            ObjectInputStream in = new ObjectInputStream(new BufferedInputStream(bytes))) {
          for (Object next = in.readObject(); next != null; next = in.readObject()) {
            take((Serializable) next);
          }
        } catch (ClassNotFoundException e) {
          throw new IllegalStateException(e);
        }
      }
      if (!hasBadCut && file < files.size()) {
        throw new IllegalStateException(
            "The tasks' reports do not cover " + files.get(file).name());
      }
      return !hasBadCut;
    }

    private void take(Serializable next) throws IOException {
      try {
        if (next instanceof PieceReport report) {
          takeReport(report);
        } else if (!hasBadCut) {
          listener.note(file, linesBefore, next);
        }
      } catch (BadCutException e) {
        leaveUncut(file);
      }
    }

    private void takeReport(PieceReport report) {
      if (report.badCut) {
        leaveUncut(report.file);
      }
      if (hasBadCut) {
        return;
      }
      unpacked += report.unpackedBytes;
      if (unpacked > limits.bytes()) {
        throw limits.tooLarge();
      } else if (report.fault != null) {
        throw new TextFaults(files.get(file), limits, report.start, linesBefore)
            .refuse(report.fault);
      }
      listener.report(report, linesBefore);
      linesBefore = report.endsFile ? 0 : linesBefore + report.lines;
      file += report.endsFile ? 1 : 0;
    }

    private void leaveUncut(int position) {
      uncut.set(position);
      hasBadCut = true;
    }
  }
}
