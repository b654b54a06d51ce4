package howdah.engine.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A mutable, exact number. It works in a scaled {@code long} until that would overflow and in a
 * {@link BigDecimal} from then on, so ordinary data costs no allocation and no data overflows.
 */
public final class Decimal {
  /**
   * The regular expression for a number as SQL writes one, such as {@code 12}, {@code .5} or {@code
   * 1.e-3}.
   */
  public static final String UNSIGNED =
      "(?=\\.?\\d)(?<whole>\\d*+)\\.?+(?<places>\\d*+)(?:[eE][-+]?(?<exponent>\\d++))?+";

  private static final Pattern SIGNED = Pattern.compile("[-+]?" + UNSIGNED);

  /** How many digits a number that a user gives may have. What is computed may have more. */
  public static final int MOST_GIVEN_DIGITS = 100;

  /** A long holds every number of so many digits. No scaled long has more places. */
  public static final int LONG_DIGITS = 18;

  private static final int QUOTIENT_DIGITS = 20;
  private static final long[] POWERS_OF_TEN = new long[LONG_DIGITS + 1];

  /** Magnitudes stay below this, so that adding or negating two of them cannot overflow. */
  private static final long BOUND = 1_000_000_000_000_000_000L;

  static {
    POWERS_OF_TEN[0] = 1;
    for (int i = 1; i < POWERS_OF_TEN.length; i++) {
      POWERS_OF_TEN[i] = POWERS_OF_TEN[i - 1] * 10;
    }
  }

  private long unscaled;
  private int scale;
  private @Nullable BigDecimal big;

  /**
   * Reads a number as SQL writes one, with a sign if it has one, and gives it without trailing
   * zeros.
   *
   * @param mostDigits on either side of the point. The exponent may have as many digits as this
   *     number has.
   * @return null if the text is no such number
   */
  public static @Nullable BigDecimal read(String text, int mostDigits) {
    Matcher parts = SIGNED.matcher(text);
    boolean fits =
        parts.matches()
            && parts.end("whole") - parts.start("whole") <= mostDigits
            && parts.end("places") - parts.start("places") <= mostDigits
            && parts.end("exponent") - parts.start("exponent")
                <= String.valueOf(mostDigits).length();
    return fits ? new BigDecimal(text).stripTrailingZeros() : null;
  }

  /** Whether a number in a request, written without an exponent, is within that limit. */
  public static boolean mayBeGiven(BigDecimal number) {
    long digits = (long) number.precision() - Math.min(number.scale(), 0);
    return Math.max(digits, number.scale()) <= MOST_GIVEN_DIGITS;
  }

  /** Ten to the power of 0 to {@link #LONG_DIGITS}. */
  public static long powerOfTen(int exponent) {
    return POWERS_OF_TEN[exponent];
  }

  /** Whether {@link #unscaled} and {@link #scale} are the number. */
  public boolean isLong() {
    return big == null;
  }

  public long unscaled() {
    return unscaled;
  }

  public int scale() {
    return scale;
  }

  /** Roughly the heap that it takes. */
  public long footprint() {
    return big == null ? 32 : 128 + big.unscaledValue().bitLength() / Byte.SIZE;
  }

  public void set(long whole) {
    setScaled(whole, 0);
  }

  public void set(Decimal other) {
    unscaled = other.unscaled;
    scale = other.scale;
    big = other.big;
  }

  public void set(BigDecimal number) {
    big = number;
  }

  /** Reads a number in the spelling that {@link #write} gives. */
  public void parse(byte[] text, int start, int end) {
    boolean negative = text[start] == '-';
    int first = negative ? start + 1 : start;
    if (end - first > LONG_DIGITS) {
      big = new BigDecimal(new String(text, start, end - start, UTF_8));
      return;
    }
    long digits = 0;
    scale = 0;
    for (int i = first; i < end; i++) {
      if (text[i] == '.') {
        scale = end - i - 1;
      } else {
        digits = digits * 10 + (text[i] - '0');
      }
    }
    unscaled = negative ? -digits : digits;
    big = null;
  }

  /** Writes the number's one spelling: no exponent, no trailing zeros, no negative zero. */
  public void write(Bytes out) {
    if (big != null) {
      out.append(big.stripTrailingZeros().toPlainString().getBytes(UTF_8));
      return;
    }
    long digits = Math.abs(unscaled);
    int places = scale;
    for (; places > 0 && digits % 10 == 0; places--) {
      digits /= 10;
    }
    if (unscaled < 0) {
      out.append('-');
    }
    int count = places + 1;
    while (count <= LONG_DIGITS && digits >= POWERS_OF_TEN[count]) {
      count++;
    }
    int width = places > 0 ? count + 1 : count;
    byte[] array = out.reserve(width);
    int at = out.length() + width;
    out.setLength(at);
    for (int written = 0; written < count; written++, digits /= 10) {
      if (written == places && places > 0) {
        array[--at] = '.';
      }
      array[--at] = (byte) ('0' + digits % 10);
    }
  }

  public BigDecimal toBigDecimal() {
    return big != null ? big : BigDecimal.valueOf(unscaled, scale);
  }

  /** The whole part, or the nearest {@code int} to it. */
  public int toSaturatedInt() {
    long whole = big != null ? (long) big.doubleValue() : unscaled / POWERS_OF_TEN[scale];
    return (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, whole));
  }

  /** Whether it takes more than so many digits to write, where that is more than a long has. */
  public boolean isLongerThan(int digits) {
    if (big != null && lengthOf(big) > digits) {
      big = big.stripTrailingZeros();
      return lengthOf(big) > digits;
    }
    return false;
  }

  private static int lengthOf(BigDecimal number) {
    return Math.max(wholeDigits(number), 0) + Math.max(number.scale(), 0);
  }

  public int signum() {
    return big != null ? big.signum() : Long.signum(unscaled);
  }

  public int compare(Decimal other) {
    int common = Math.max(scale, other.scale);
    return fits(common) && other.fits(common)
        ? Long.compare(at(common), other.at(common))
        : toBigDecimal().compareTo(other.toBigDecimal());
  }

  public void add(Decimal other) {
    int common = Math.max(scale, other.scale);
    if (fits(common) && other.fits(common)) {
      setScaled(at(common) + other.at(common), common);
    } else {
      big = toBigDecimal().add(other.toBigDecimal());
    }
  }

  public void multiply(Decimal other) {
    if (big == null
        && other.big == null
        && scale + other.scale <= LONG_DIGITS
        && Math.abs((double) unscaled * (double) other.unscaled) < (double) BOUND) {
      setScaled(unscaled * other.unscaled, scale + other.scale);
    } else {
      big = toBigDecimal().multiply(other.toBigDecimal());
    }
  }

  /**
   * Divides by a number other than zero. The quotient has at least twenty significant digits,
   * twenty places, and as many places as the dividend. It depends on the two values alone, not on
   * their scales, which vary with the order in which a sum was added up.
   */
  public void divide(Decimal other) {
    BigDecimal dividend = toBigDecimal().stripTrailingZeros();
    BigDecimal divisor = other.toBigDecimal().stripTrailingZeros();
    int leadingZeros = Math.max(0, wholeDigits(divisor) - wholeDigits(dividend));
    int places = Math.max(QUOTIENT_DIGITS + leadingZeros, dividend.scale());
    big = dividend.divide(divisor, places, RoundingMode.HALF_UP);
  }

  /** What is left after dividing by a number other than zero. It has this number's sign. */
  public void remainder(Decimal other) {
    int common = Math.max(scale, other.scale);
    if (fits(common) && other.fits(common)) {
      setScaled(at(common) % other.at(common), common);
    } else {
      big = toBigDecimal().remainder(other.toBigDecimal());
    }
  }

  /** The root of a number that is not negative, with at least twenty digits and twenty places. */
  public void squareRoot() {
    BigDecimal square = toBigDecimal().stripTrailingZeros();
    int leadingZeros = Math.max(0, 1 - wholeDigits(square)) / 2;
    int places = Math.max(QUOTIENT_DIGITS + leadingZeros, square.scale());
    BigInteger root = wholeRoot(square.movePointRight(2 * (places + 1)).toBigInteger());
    big = new BigDecimal(root, places + 1).setScale(places, RoundingMode.HALF_UP);
  }

  /** Newton's method from above. Java 8 has no square root for big numbers. */
  private static BigInteger wholeRoot(BigInteger square) {
    BigInteger root = BigInteger.ONE.shiftLeft(square.bitLength() / 2 + 1);
    while (root.signum() > 0) {
      BigInteger next = root.add(square.divide(root)).shiftRight(1);
      if (next.compareTo(root) >= 0) {
        break;
      }
      root = next;
    }
    return root;
  }

  public void negate() {
    unscaled = -unscaled;
    big = big == null ? null : big.negate();
  }

  /** Rounds half away from zero. Negative places round to tens, hundreds and so on. */
  public void round(int places) {
    if (big == null && places >= 0) {
      if (places < scale) {
        long unit = POWERS_OF_TEN[scale - places];
        setScaled((unscaled + Long.signum(unscaled) * (unit / 2)) / unit, places);
      }
      return;
    }
    BigDecimal number = toBigDecimal();
    if (places < -wholeDigits(number)) {
      set(0);
    } else if (places < number.scale()) {
      big = number.setScale(places, RoundingMode.HALF_UP);
    }
  }

  private static int wholeDigits(BigDecimal number) {
    return number.precision() - number.scale();
  }

  private boolean fits(int places) {
    return big == null && Math.abs(unscaled) < POWERS_OF_TEN[LONG_DIGITS - (places - scale)];
  }

  private long at(int places) {
    return unscaled * POWERS_OF_TEN[places - scale];
  }

  public void setScaled(long digits, int places) {
    unscaled = digits;
    scale = Math.min(places, LONG_DIGITS);
    boolean fits = -BOUND < digits && digits < BOUND && places <= LONG_DIGITS;
    big = fits ? null : BigDecimal.valueOf(digits, places);
  }
}
