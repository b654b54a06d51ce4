package howdah.format.cell;

/** Something about the spelling of a number or a time that bears on how its column is read. */
public enum Trait {
  /** It is a number only with a decimal point: {@code 1.5}, {@code 1,234,567}. */
  POINT_ONLY,
  COMMA_ONLY,
  /** It has two readings, as {@code 1.234} has. */
  AMBIGUOUS_POINT,
  AMBIGUOUS_COMMA,
  /** It has digits alone, whatever its unit. */
  BARE,
  /** It has digits alone, and is not zero. */
  BARE_ABOVE_ZERO,
  /** It has what no code or version has: a minus, thousands marks, a currency, a full exponent. */
  QUANTITY,
  FRACTION,
  /** Its fraction is not zero, but ends in a zero: {@code 1.10}. */
  PADDED_FRACTION,
  LEADING_ZERO,
  /** It is a plus and many digits, as a telephone number is. */
  LONG_PLUS,
  /** It is digits with spaces between them, and no more. */
  SPACED,
  /** It could be an IP address. */
  ADDRESS,
  /** It has a decimal comma, and could not be a list of two numbers as {@code 2,10} could. */
  NO_LIST,
  /** It has a decimal comma, and could not be a rising list of two numbers: {@code 12,5}. */
  NO_RISING_LIST,
  /** It is digits in brackets, which may be a minus or may set off a year or a footnote. */
  BRACKETED,
  /** It has an exponent as a code might: {@code 1e3}. */
  BARE_EXPONENT,
  /** It has a bare exponent where no program would write one: {@code 12E3}. */
  ODD_EXPONENT,
  /** Its unit stands in front. */
  PREFIX,
  /** It has no unit, and is not zero. */
  NO_UNIT,

  /** It is a date only with the day first: {@code 31/01/2024}. */
  DAY_FIRST_ONLY,
  MONTH_FIRST_ONLY,
  AMBIGUOUS_ORDER,
  SHORT_YEAR,
  /** It is a time of day with no date. */
  CLOCK_ONLY,
  /** It is a date with a time. */
  TIMESTAMP,
  /** It is a date or a timestamp with no zone. */
  NO_ZONE,
  OFFSET,
  ZONE_NAME,
  /** Its zone's name is not one that Howdah has an offset for. */
  UNKNOWN_ZONE;

  /** The trait's place in a set that is held in an int. */
  @SuppressWarnings("EnumOrdinal") // The sets are never stored.
  int bit() {
    return 1 << ordinal();
  }

  int bitIf(boolean present) {
    return present ? bit() : 0;
  }
}
