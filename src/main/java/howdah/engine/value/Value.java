package howdah.engine.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/**
 * A reusable holder of one cell. Most types are UTF-8 text; a number is its text, its {@link
 * Decimal}, or both, each made from the other only when asked for. So a number that is merely
 * copied, grouped or sorted is never parsed.
 */
public final class Value {
  private static final byte[] NOTHING = {};

  private byte[] bytes = NOTHING;
  private int start;
  private int end;
  private boolean hasText;
  private boolean hasNumber;
  private @Nullable Decimal number;
  private @Nullable Bytes buffer;

  public boolean isNull() {
    return !hasText && !hasNumber;
  }

  public Value setNull() {
    hasText = false;
    hasNumber = false;
    return this;
  }

  /** Refers to the bytes without copying them. */
  public Value setText(byte[] bytes, int start, int end) {
    this.bytes = bytes;
    this.start = start;
    this.end = end;
    hasText = true;
    hasNumber = false;
    return this;
  }

  public Value setText(Bytes text) {
    return setText(text.array(), 0, text.length());
  }

  public Value setText(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    return setText(encoded, 0, encoded.length);
  }

  /** Makes this a number, which the caller sets through the result. */
  public Decimal setNumber() {
    hasText = false;
    hasNumber = true;
    return ownNumber();
  }

  public Value setNumber(long whole) {
    setNumber().set(whole);
    return this;
  }

  /** This value's own buffer, emptied, in which to build text for {@link #setText(Bytes)}. */
  public Bytes buffer() {
    if (buffer == null) {
      buffer = new Bytes();
    }
    return buffer.clear();
  }

  /** Takes a copy of a value that is not null, to outlive the row that it came from. */
  public void copy(Value other) {
    setText(buffer().append(other.bytes(), other.start(), other.end()));
  }

  public Decimal number() {
    Decimal own = ownNumber();
    if (!hasNumber) {
      own.parse(bytes, start, end);
      hasNumber = true;
    }
    return own;
  }

  public byte[] bytes() {
    spell();
    return bytes;
  }

  public int start() {
    spell();
    return start;
  }

  public int end() {
    spell();
    return end;
  }

  public String text() {
    return new String(bytes(), start, end - start, UTF_8);
  }

  /** Compares two values that are not null. */
  public int compare(Value other, boolean numeric) {
    return numeric
        ? number().compare(other.number())
        : Bytes.compare(bytes, start, end, other.bytes, other.start, other.end);
  }

  private void spell() {
    if (!hasText) {
      Bytes text = buffer();
      ownNumber().write(text);
      setText(text);
      hasNumber = true;
    }
  }

  private Decimal ownNumber() {
    if (number == null) {
      number = new Decimal();
    }
    return number;
  }
}
