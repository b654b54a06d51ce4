package howdah.engine.vector;

/** Numbered strings, which lie anywhere in one array. They need not differ from each other. */
public final class Dictionary {
  public final byte[] bytes;
  public final int[] starts;
  public final int[] ends;
  public final int size;

  /** Negative until it is first asked for. Threads that race find the same. */
  private int longest = -1;

  public Dictionary(byte[] bytes, int[] starts, int[] ends, int size) {
    this.bytes = bytes;
    this.starts = starts;
    this.ends = ends;
    this.size = size;
  }

  /** The length of the longest entry. */
  public int longest() {
    if (longest < 0) {
      int most = 0;
      for (int entry = 0; entry < size; entry++) {
        most = Math.max(most, ends[entry] - starts[entry]);
      }
      longest = most;
    }
    return longest;
  }
}
