package howdah.engine.value;

/** Some ASCII characters, to look for in UTF-8. */
public final class AsciiSet {
  private final boolean[] members = new boolean[256];

  public AsciiSet(String characters) {
    characters.chars().forEach(character -> members[character] = true);
  }

  /** The offset of the first of them, or {@code end}. */
  public int indexIn(byte[] text, int start, int end) {
    int at = start;
    while (at < end && !members[text[at] & 0xFF]) {
      at++;
    }
    return at;
  }
}
