package howdah.engine.spelling;

/** Which comes first in a date such as 01/02/2024. */
public enum DateOrder {
  DMY,
  MDY
}
