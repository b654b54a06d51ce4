package howdah.engine.aggregate;

import howdah.engine.value.Value;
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

  Total newTotal() {
    return new Search();
  }

  /** Where it lies among so many values in ascending order, counting from 0. */
  private BigDecimal placeAmong(long count) {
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

  /** Knows from the merged counts where to look before the first value comes. */
  private final class Search extends Total.Counted {
    private final Value found = new Value();
    private long below;
    private BigDecimal beyond = BigDecimal.ZERO;
    private long seen;

    @Override
    void see(Value value, long times) {
      if (seen == 0) {
        BigDecimal place = placeAmong(count);
        below = place.longValue();
        beyond = place.subtract(BigDecimal.valueOf(below));
      }
      if (seen <= below && below < seen + times) {
        found.copy(value);
      } else if (seen == below + 1 && beyond.signum() > 0) {
        BigDecimal low = found.number().toBigDecimal();
        found
            .setNumber()
            .set(value.number().toBigDecimal().subtract(low).multiply(beyond).add(low));
      }
      seen += times;
    }

    @Override
    Value result(Value scratch) {
      return found;
    }
  }
}
