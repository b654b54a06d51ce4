package howdah.engine.aggregate;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Which value of a group is wanted, by its place among them all. */
public final class Percentile implements Serializable {
  private static final long serialVersionUID = 1;

  public static final Percentile MEDIAN = new Percentile(new BigDecimal("0.5"), true, false);

  private final BigDecimal fraction;
  final boolean continuous;
  private final boolean descending;

  /** A continuous percentile may lie between two values. A discrete one is one of them. */
  public Percentile(BigDecimal fraction, boolean continuous, boolean descending) {
    this.fraction = fraction.stripTrailingZeros();
    this.continuous = continuous;
    this.descending = descending;
  }

  /** Where it lies among so many values in ascending order, counting from 0. */
  BigDecimal placeAmong(long count) {
    BigDecimal last = BigDecimal.valueOf(count - 1);
    BigDecimal place =
        continuous
            ? fraction.multiply(last)
            : fraction
                .multiply(BigDecimal.valueOf(count))
                .setScale(0, RoundingMode.CEILING)
                .subtract(BigDecimal.ONE)
                .max(BigDecimal.ZERO);
    return descending ? last.subtract(place) : place;
  }

  @Override
  public boolean equals(@Nullable Object object) {
    if (!(object instanceof Percentile)) {
      return false;
    }
    Percentile other = (Percentile) object;
    return fraction.compareTo(other.fraction) == 0
        && continuous == other.continuous
        && descending == other.descending;
  }

  @Override
  public int hashCode() {
    return Objects.hash(fraction, continuous, descending);
  }
}
