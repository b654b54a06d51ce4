package howdah.read.line;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The account of one file's skipped lines. It has a cap, past which lines are only counted. */
final class SkippedLines {
  private final int mostEntries;
  private final List<Skipped> entries = new ArrayList<>();
  private long lastLine;

  SkippedLines(int mostEntries) {
    this.mostEntries = mostEntries;
  }

  /** Adds lines that stand among the rows, of which a file may have any number. */
  void addAmongRows(long first, long last, String reason) {
    int latest = entries.size() - 1;
    lastLine = last;
    if (entries.size() < mostEntries || continuesLatest(first, reason)) {
      add(first, last, reason);
    } else if (entries.get(latest).reason().equals(Skipped.VARIOUS)) {
      extendLatest(last - first + 1);
    } else {
      entries.add(new Skipped(first, last - first + 1, Skipped.VARIOUS));
    }
  }

  /** Adds lines that stand at an end of the file. */
  void add(long first, long last, String reason) {
    lastLine = Math.max(lastLine, last);
    if (continuesLatest(first, reason)) {
      extendLatest(last - first + 1);
    } else if (last >= first) {
      entries.add(new Skipped(first, last - first + 1, reason));
    }
  }

  private boolean continuesLatest(long first, String reason) {
    if (entries.isEmpty()) {
      return false;
    }
    Skipped latest = entries.get(entries.size() - 1);
    return latest.reason().equals(reason) && latest.line() + latest.lines() == first;
  }

  private void extendLatest(long lines) {
    Skipped latest = entries.remove(entries.size() - 1);
    entries.add(new Skipped(latest.line(), latest.lines() + lines, latest.reason()));
  }

  /** The last line that was skipped, or zero. */
  long lastLine() {
    return lastLine;
  }

  List<Skipped> list() {
    return entries.stream().sorted(Comparator.comparingLong(Skipped::line)).toList();
  }
}
