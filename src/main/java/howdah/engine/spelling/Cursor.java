package howdah.engine.spelling;

import static howdah.engine.spelling.Characters.isDigit;
import static howdah.engine.spelling.Characters.isLetter;
import static howdah.engine.spelling.Characters.isSpace;

/** A position in some text, which the readers of a date, a time and a zone advance. */
final class Cursor {
  char[] text = {};
  int at;
  int end;

  /** How many digits the latest {@link #number} had. */
  int width;

  void reset(char[] text, int start, int end) {
    this.text = text;
    this.at = start;
    this.end = end;
  }

  boolean atEnd() {
    return at == end;
  }

  /** The next character, or NUL at the end. */
  char peek() {
    return peek(0);
  }

  char peek(int ahead) {
    return at + ahead < end ? text[at + ahead] : '\0';
  }

  boolean accept(char expected) {
    boolean found = peek() == expected;
    at += found ? 1 : 0;
    return found;
  }

  /** Reads up to {@code mostDigits} digits. If there are none, {@link #width} is zero. */
  int number(int mostDigits) {
    int next = at;
    int number = 0;
    for (int stop = Math.min(end, at + mostDigits); next < stop && isDigit(text[next]); next++) {
      number = 10 * number + (text[next] - '0');
    }
    width = next - at;
    at = next;
    return number;
  }

  /** Takes the next run of letters if it is in the vocabulary, and gives its meaning. */
  int word(Vocabulary vocabulary) {
    int after = wordEnd();
    int meaning = vocabulary.find(text, at, after);
    if (meaning != Vocabulary.UNKNOWN) {
      at = after;
    }
    return meaning;
  }

  int wordEnd() {
    int after = at;
    while (after < end && isLetter(text[after])) {
      after++;
    }
    return after;
  }

  /** Skips spaces and any characters in {@code others}, and says whether there were any. */
  boolean skip(String others) {
    int start = at;
    while (at < end && (isSpace(text[at]) || others.indexOf(text[at]) >= 0)) {
      at++;
    }
    return at > start;
  }
}
