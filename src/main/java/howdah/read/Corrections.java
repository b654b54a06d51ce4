package howdah.read;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What the service has learnt from earlier rounds of tasks, for the next to do differently. */
final class Corrections {
  /** Past this many, tasks are too often wrong about a file for them to be of use. */
  private static final int MOST_LINES = 10_000;

  /** The files that are read in one piece. */
  final BitSet uncut = new BitSet();

  /** By file and then by the offset of a piece, the lines that tasks are to take the other way. */
  private final Map<Integer, Map<Long, Set<Long>>> overruled = new HashMap<>();

  private int count;

  void overrule(int file, long piece, long line) {
    Set<Long> lines =
        overruled
            .computeIfAbsent(file, any -> new TreeMap<>())
            .computeIfAbsent(piece, any -> new TreeSet<>());
    if (++count > MOST_LINES || !lines.add(line)) {
      throw new Tasks.HopelessException();
    }
  }

  Map<Long, Set<Long>> overruledIn(int file) {
    return overruled.getOrDefault(file, Map.of());
  }

  int count() {
    return count;
  }
}
