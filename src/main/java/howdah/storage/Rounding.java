package howdah.storage;

import org.jspecify.annotations.Nullable;

/**
 * Where a decimal column's scale comes from, which decides its type in a published file.
 *
 * @param cast the type that a cast declared, such as {@code decimal(9,2)}. It is null for a
 *     quotient, or what is computed from one, whose last places mean nothing.
 */
public record Rounding(@Nullable String cast) {
  public static final Rounding QUOTIENT = new Rounding(null);
}
