package howdah.read.line;

import howdah.format.csv.SkippedNote;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The account of one file's skipped lines. It has a cap, past which lines are only counted. */
public final class SkippedLines {
  private static final String VARIOUS = "various";

  private final int mostEntries;
  private final List<Skipped> entries = new ArrayList<>();

  public SkippedLines(int mostEntries) {
    this.mostEntries = mostEntries;
  }

  public void add(SkippedNote note, long linesBefore) {
    if (note.countsTowardsCap) {
      addWithinCap(linesBefore + note.first, linesBefore + note.last, note.reason);
    } else {
      add(linesBefore + note.first, linesBefore + note.last, note.reason);
    }
  }

  private void addWithinCap(long first, long last, String reason) {
    int latest = entries.size() - 1;
    if (entries.size() < mostEntries || continuesLatest(first, reason)) {
      add(first, last, reason);
    } else if (entries.get(latest).reason().equals(VARIOUS)) {
      extendLatest(last - first + 1);
    } else {
      entries.add(new Skipped(first, last - first + 1, VARIOUS));
    }
  }

  private void add(long first, long last, String reason) {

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

  public List<Skipped> list() {
    return entries.stream().sorted(Comparator.comparingLong(Skipped::line)).toList();
  }
}
