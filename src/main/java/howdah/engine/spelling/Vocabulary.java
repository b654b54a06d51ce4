package howdah.engine.spelling;

import java.util.Locale;
import java.util.stream.Stream;

/** A fixed list of words, in which text is looked up in any letter case and without a copy. */
public final class Vocabulary {
  public static final int UNKNOWN = -1;

  private final String listed;
  private final char[][] words;
  private final int[] meanings;
  private final int longest;

  /** Each argument lists synonyms with bars between. Their meaning is the argument's position. */
  public Vocabulary(String... synonyms) {
    listed = String.join("|", synonyms);
    int count = listed.split("\\|", -1).length;
    words = new char[Integer.highestOneBit(count) * 8][];
    meanings = new int[words.length];
    int longestSoFar = 0;
    for (int meaning = 0; meaning < synonyms.length; meaning++) {
      for (String synonym : synonyms[meaning].toLowerCase(Locale.ROOT).split("\\|", -1)) {
        char[] word = synonym.toCharArray();
        int slot = firstSlot(word, 0, word.length);
        while (words[slot] != null) {
          slot = (slot + 1) & (words.length - 1);
        }
        words[slot] = word;
        meanings[slot] = meaning;
        longestSoFar = Math.max(longestSoFar, word.length);
      }
    }
    longest = longestSoFar;
  }

  /** Joins vocabularies. A word's meaning is the position of the first one that has it. */
  static Vocabulary union(Vocabulary... vocabularies) {
    return new Vocabulary(Stream.of(vocabularies).map(each -> each.listed).toArray(String[]::new));
  }

  /** The word's meaning, or {@link #UNKNOWN}. */
  public int find(char[] text, int start, int end) {
    if (start == end || end - start > longest) {
      return UNKNOWN;
    }
    for (int slot = firstSlot(text, start, end);
        words[slot] != null;
        slot = (slot + 1) & (words.length - 1)) {
      if (spells(words[slot], text, start, end)) {
        return meanings[slot];
      }
    }
    return UNKNOWN;
  }

  public int find(String text) {
    return find(text.toCharArray(), 0, text.length());
  }

  private int firstSlot(char[] text, int start, int end) {
    int hash = (lower(text[start]) * 31 + lower(text[end - 1])) * 31 + (end - start);
    return hash & (words.length - 1);
  }

  private static boolean spells(char[] word, char[] text, int start, int end) {
    if (word.length != end - start) {
      return false;
    }
    for (int i = 0; i < word.length; i++) {
      if (word[i] != lower(text[start + i])) {
        return false;
      }
    }
    return true;
  }

  private static int lower(char character) {
    if (character >= 0x80) {
      return Character.toLowerCase(character);
    }
    return character >= 'A' && character <= 'Z' ? character + ('a' - 'A') : character;
  }
}
