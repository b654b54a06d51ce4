package howdah.mapreduce.columnar;

import howdah.mapreduce.row.Value;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What is known of a column's values in some rows, without reading them. */
final class ValueRange {
  static final ValueRange UNKNOWN = new ValueRange(null, null, true, true, false);
  static final ValueRange NULLS = new ValueRange(null, null, true, false, false);

  /** In the row format's spelling. A bound that is null is not known. */
  final @Nullable Value least;

  final @Nullable Value greatest;
  final boolean mayBeNull;
  final boolean mayHaveValues;

  /** Whether the bounds are of text as its file has it, which need not be in NFC. */
  final boolean isRawText;

  private ValueRange(
      @Nullable Value least,
      @Nullable Value greatest,
      boolean mayBeNull,
      boolean mayHaveValues,
      boolean isRawText) {
    this.least = least;
    this.greatest = greatest;
    this.mayBeNull = mayBeNull;
    this.mayHaveValues = mayHaveValues;
    this.isRawText = isRawText;
  }

  static ValueRange of(Value constant) {
    Value copy = copyOf(constant);
    return copy == null ? NULLS : new ValueRange(copy, copy, false, true, false);
  }

  static ValueRange unbounded(boolean mayBeNull) {
    return new ValueRange(null, null, mayBeNull, true, false);
  }

  /** A bound that has no value in Howdah, such as an infinity, is not known. */
  static ValueRange between(Supplier<Value> least, Supplier<Value> greatest, boolean mayBeNull) {
    return new ValueRange(bound(least), bound(greatest), mayBeNull, true, false);
  }

  static ValueRange ofText(byte[] least, byte[] greatest, boolean mayBeNull) {
    return new ValueRange(
        new Value().setText(least, 0, least.length),
        new Value().setText(greatest, 0, greatest.length),
        mayBeNull,
        true,
        true);
  }

  private static @Nullable Value bound(Supplier<Value> value) {
    try {
      return copyOf(value.get());
    } catch (NoValueException e) {
      return null;
    }
  }

  private static @Nullable Value copyOf(Value value) {
    if (value.isNull()) {
      return null;
    }
    Value copy = new Value();
    copy.copy(value);
    return copy;
  }
}
