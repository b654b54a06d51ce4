package howdah.engine.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/**
 * A reusable holder of one cell. A string is UTF-8 text. Any other value is its {@linkplain Type
 * number}, its spelling, or both, each made from the other only when asked for.
 */
public final class Value {
  private static final byte[] NOTHING = {};
  private static final byte[] TRUE = "true".getBytes(UTF_8);
  private static final byte[] FALSE = "false".getBytes(UTF_8);

  private byte[] bytes = NOTHING;
  private int start;
  private int end;
  private boolean hasText;
  private boolean hasNumber;

  /** What the number stands for. */
  private Type type = Type.DECIMAL;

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

  /** Makes this a value of {@code meaning}, whose number the caller sets through the result. */
  public Decimal setNumber(Type meaning) {
    type = meaning;
    hasText = false;
    hasNumber = true;
    return ownNumber();
  }

  public Decimal setNumber() {
    return setNumber(Type.DECIMAL);
  }

  public Value setNumber(long whole) {
    setNumber().set(whole);
    return this;
  }

  public Value setTruth(boolean truth) {
    setNumber(Type.BOOLEAN).set(truth ? 1 : 0);
    return this;
  }

  /** This value's own buffer, emptied, in which to build text for {@link #setText(Bytes)}. */
  public Bytes buffer() {
    if (buffer == null) {
      buffer = new Bytes();
    }
    return buffer.clear();
  }

  /** Takes a copy of a value, to outlive the bytes that it refers to. */
  public Value copy(Value other) {
    if (other.hasNumber) {
      setNumber(other.type).set(other.number());
      return this;
    }
    return other.isNull()
        ? setNull()
        : setText(buffer().append(other.bytes, other.start, other.end));
  }

  /** Roughly the heap that this holder takes with its own copy of a value. */
  public long footprint() {
    return 96
        + (buffer == null ? 0 : buffer.array().length)
        + (number == null ? 0 : number.footprint());
  }

  /** If this value is only text, takes that for the spelling of a value of {@code meaning}. */
  public Value readAs(Type meaning) {
    if (hasText && !hasNumber && meaning != Type.STRING) {
      if (meaning.isTemporal()) {
        TimeFormat.parse(bytes, start, end, meaning, ownNumber());
      } else if (meaning == Type.INTERVAL) {
        IntervalFormat.parse(bytes, start, end, ownNumber());
      } else if (meaning == Type.BOOLEAN) {
        ownNumber().set(bytes[start] == 't' ? 1 : 0);
      } else {
        ownNumber().parse(bytes, start, end);
      }
      type = meaning;
      hasNumber = true;
    }
    return this;
  }

  public Decimal number() {
    return readAs(Type.DECIMAL).ownNumber();
  }

  /** What {@link #number} stands for. */
  Type type() {
    return type;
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

  /** Compares two values of one type that are not null. */
  public int compare(Value other) {
    return hasNumber || other.hasNumber
        ? readAs(other.type).number().compare(other.readAs(type).number())
        : Bytes.compare(bytes, start, end, other.bytes, other.start, other.end);
  }

  private void spell() {
    if (hasText) {
      return;
    } else if (type == Type.BOOLEAN) {
      byte[] truth = ownNumber().signum() == 0 ? FALSE : TRUE;
      setText(truth, 0, truth.length);
    } else if (type.isTemporal()) {
      setText(TimeFormat.append(buffer(), this));
    } else if (type == Type.INTERVAL) {
      setText(IntervalFormat.spell(ownNumber().toBigDecimal()));
    } else {
      Bytes text = buffer();
      ownNumber().write(text);
      setText(text);
    }
    hasNumber = true;
  }

  private Decimal ownNumber() {
    if (number == null) {
      number = new Decimal();
    }
    return number;
  }
}
