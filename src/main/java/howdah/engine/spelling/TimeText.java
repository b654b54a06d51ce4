package howdah.engine.spelling;

import static howdah.engine.spelling.Characters.isDigit;
import static howdah.engine.spelling.Characters.isLatinLetter;
import static howdah.engine.value.TimeFormat.NANOS_PER_DAY;
import static howdah.engine.value.TimeFormat.NANOS_PER_SECOND;

import howdah.engine.value.TimeFormat;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * Reads a date, a time of day or both, with or without a zone, as people write them. It is reused,
 * and holds the value last read.
 */
public final class TimeText {
  /** What a timestamp says of its time zone. */
  public enum Zone {
    NONE,
    /** An offset, Z, UTC or GMT. */
    OFFSET,
    /** Another name, such as EST, which may mean different offsets to different people. */
    NAME
  }

  private static final Vocabulary UTC = new Vocabulary("z|utc|gmt");
  private static final Vocabulary BEFORE_THE_TIME = new Vocabulary("t|at");
  private static final Vocabulary O_CLOCK = new Vocabulary("uhr|uur");
  private static final int LONGEST_ABBREVIATION = 5;
  private static final int MOST_OFFSET_HOURS = 15;

  private final Cursor in = new Cursor();
  private final DateText date = new DateText();
  private boolean hasDate;
  private boolean hasClock;
  private boolean hasSeconds;
  private long nanoOfDay;
  private Zone zone = Zone.NONE;

  /** Null for a name that is not known. */
  private @Nullable ZoneId zoneId;

  /** Whether "2024-01-31 10:00-11:00" may be a range, and so is not read. */
  private boolean mayBeRanges = true;

  /** For text that is known to name one moment, as that of a literal or a cast is. */
  public static TimeText ofMoments() {
    TimeText time = new TimeText();
    time.mayBeRanges = false;
    return time;
  }

  /** Whether the text, which has no padding, is a date, a time or a timestamp. */
  public boolean read(char[] text, int start, int end) {
    clear();
    in.reset(text, start, end);
    if (startsWithThreeDigits()) {
      return false;
    }
    hasDate = date.read(in);
    if (!hasDate) {
      in.at = start;
      return readClock() && in.atEnd();
    }
    if (in.atEnd()) {
      return true;
    }
    boolean iso = in.peek() == 'T';
    boolean separated = in.skip(",-_@");
    separated |= in.word(BEFORE_THE_TIME) != Vocabulary.UNKNOWN;
    in.skip("");
    return separated && readClock() && (in.atEnd() || readZone(iso)) && isInRange();
  }

  /** No time starts with exactly three digits, and most telephone numbers and IP addresses do. */
  private boolean startsWithThreeDigits() {
    return isDigit(in.peek()) && isDigit(in.peek(1)) && isDigit(in.peek(2)) && !isDigit(in.peek(3));
  }

  /** Takes a value that a {@link DatePattern} has read, and says whether Howdah can hold it. */
  boolean set(@Nullable LocalDate day, @Nullable LocalTime clock, @Nullable ZoneId givenZone) {
    clear();
    hasDate = day != null;
    if (day != null) {
      date.set(day.getYear(), day.getMonthValue(), day.getDayOfMonth());
    }
    hasClock = clock != null || (hasDate && givenZone != null);
    nanoOfDay = clock == null ? 0 : clock.toNanoOfDay();
    if (hasDate && givenZone != null) {
      zone = Zone.OFFSET;
      zoneId = givenZone;
    }
    return hasDate ? isInRange() : hasClock;
  }

  private void clear() {
    hasClock = false;
    nanoOfDay = 0;
    zone = Zone.NONE;
    zoneId = ZoneOffset.UTC;
  }

  private boolean readClock() {
    int hour = in.number(2);
    if (in.width == 0) {
      return false;
    }
    boolean dotted = in.peek() == '.'; // 9.05 is a time only with AM or PM.
    boolean hasMinutes = in.accept(':') || in.accept('.') || (hasDate && in.accept('h'));
    int minute = hasMinutes ? readSixtieths() : 0;
    hasSeconds = hasMinutes && in.accept(':');
    int second = hasSeconds ? readSixtieths() : 0;
    long nanos = hasSeconds ? readFraction() : 0;
    char half = readHalfOfDay();
    if (minute < 0 || second < 0 || (half == 0 ? !hasMinutes || dotted : hour > 12)) {
      return false;
    }
    if (half != 0) {
      hour = hour % 12 + (half == 'p' ? 12 : 0);
    }
    nanoOfDay = ((hour * 60L + minute) * 60 + second) * NANOS_PER_SECOND + nanos;
    hasClock = true;
    return nanoOfDay <= NANOS_PER_DAY;
  }

  /** Two digits below sixty, or else -1. */
  private int readSixtieths() {
    int number = in.number(2);
    return in.width == 2 && number < 60 ? number : -1;
  }

  /** Digits past the ninth are left unread unless they are zeros, which refuses the value. */
  private long readFraction() {
    if ((in.peek() != '.' && in.peek() != ',') || !isDigit(in.peek(1))) {
      return 0;
    }
    in.at++;
    long nanos = in.number(9);
    for (int i = in.width; i < 9; i++) {
      nanos *= 10;
    }
    while (in.peek() == '0') {
      in.at++;
    }
    return nanos;
  }

  /** Gives 'a' for AM, 'p' for PM, with or without dots, and zero for neither. */
  private char readHalfOfDay() {
    int before = in.at;
    in.skip("");
    char half = Character.toLowerCase(in.peek());
    if (half == 'a' || half == 'p') {
      in.at++;
      in.accept('.');
      if ((in.accept('m') || in.accept('M')) && !isLatinLetter(in.peek())) {
        in.accept('.');
        return half;
      }
    }
    in.at = before;
    return 0;
  }

  private boolean readZone(boolean iso) {
    int clockEnd = in.at;
    in.skip("");
    if (in.word(O_CLOCK) != Vocabulary.UNKNOWN) {
      return in.atEnd();
    }
    boolean utc = in.word(UTC) != Vocabulary.UNKNOWN;
    boolean behind = in.peek() == '-';
    if (!behind && in.peek() != '+') {
      zone = utc ? Zone.OFFSET : Zone.NAME;
      return utc ? skipZoneComment() : readZoneName();
    }
    if (mayBeRanges
        && behind
        && !utc
        && !iso
        && !hasSeconds
        && (in.at == clockEnd || in.peek(3) == ':')) {
      return false; // In "2024-01-31 10:00-11:00" the second time is as likely an end as an offset.
    }
    in.at++;
    int hours = in.number(2);
    boolean hasHours = in.width > 0;
    int minutes = in.accept(':') || isDigit(in.peek()) ? readSixtieths() : 0;
    if (!hasHours || hours > MOST_OFFSET_HOURS || minutes < 0) {
      return false;
    }
    zone = Zone.OFFSET;
    zoneId = ZoneOffset.ofTotalSeconds((behind ? -60 : 60) * (hours * 60 + minutes));
    return skipZoneComment();
  }

  /** Go, Java and JavaScript write the zone's name after the offset, where it adds nothing. */
  private boolean skipZoneComment() {
    in.skip("");
    char last = in.text[in.end - 1];
    return in.atEnd()
        || (in.peek() == '(' && last == ')')
        || (in.peek() == '[' && last == ']')
        || isAbbreviation();
  }

  private boolean readZoneName() {
    zoneId = Zones.commonlyMeantBy(new String(in.text, in.at, in.end - in.at));
    return zoneId != null || isAbbreviation();
  }

  private boolean isAbbreviation() {
    int length = in.end - in.at;
    return in.wordEnd() == in.end
        && length >= 2
        && length <= LONGEST_ABBREVIATION
        && Character.isUpperCase(in.text[in.end - 1]);
  }

  /** An offset can move a value out of the years that have four digits. */
  private boolean isInRange() {
    if (date.year > TimeFormat.FIRST_YEAR && date.year < TimeFormat.LAST_YEAR) {
      return true;
    }
    for (DateOrder order : DateOrder.values()) {
      if (!TimeFormat.canHold(local(order)) || !TimeFormat.canHold(inUtc(order))) {
        return false;
      }
    }
    return true;
  }

  /** The type that holds all that the value says. */
  public Type type() {
    if (!hasDate || !hasClock) {
      return hasDate ? Type.DATE : Type.TIME;
    }
    return zone == Zone.NONE ? Type.TIMESTAMP : Type.TIMESTAMPTZ;
  }

  /** Whether the value can be given that type. A {@code timestamp} drops the zone. */
  public boolean fits(Type type) {
    switch (type) {
      case TIME:
        return !hasDate;
      case DATE:
        return hasDate && nanoOfDay == 0;
      case TIMESTAMP:
        return hasDate;
      case TIMESTAMPTZ:
        return hasDate && zoneId != null;
      default:
        return false;
    }
  }

  public Zone zone() {
    return zone;
  }

  public boolean hasShortYear() {
    return hasDate && date.hasShortYear;
  }

  /** Whether it is spelled as 01/02/2024 is, whatever its numbers. */
  public boolean orderIsOpen() {
    return hasDate && date.orderIsOpen();
  }

  public boolean allows(DateOrder order) {
    return !orderIsOpen() || date.allows(order);
  }

  /** Whether the two orders give two different dates. */
  public boolean isAmbiguous() {
    return hasDate && date.isAmbiguous();
  }

  /** Gives the value a type that it {@link #fits}. */
  public Value as(Type type, DateOrder preferred, Value into) {
    if (type == Type.TIMESTAMPTZ && !ZoneOffset.UTC.equals(zoneId)) {
      return TimeFormat.set(into, inUtc(preferred), type);
    }
    return TimeFormat.set(into, hasDate ? day(preferred).toEpochDay() : 0, nanoOfDay, type);
  }

  private LocalDate day(DateOrder preferred) {
    return LocalDate.of(date.year, date.month(preferred), date.day(preferred));
  }

  private LocalDateTime local(DateOrder preferred) {
    return day(preferred).atStartOfDay().plusNanos(nanoOfDay);
  }

  private LocalDateTime inUtc(DateOrder preferred) {
    return zoneId == null ? local(preferred) : Zones.toUtc(local(preferred), zoneId);
  }
}
