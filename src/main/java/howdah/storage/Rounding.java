package howdah.storage;

import org.jspecify.annotations.Nullable;

/**
 * How a column's decimals came by their places, which decides their type in a published file.
 *
 * @param cast the type that a cast declared for them, such as {@code decimal(9,2)}. It is null for
 *     a quotient, or what is computed from one, whose last places mean nothing.
 */
public record Rounding(@Nullable String cast) {
  public static final Rounding QUOTIENT = new Rounding(null);
}
