package howdah.benchmark.plain;

import static java.util.Objects.requireNonNull;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/**
 * The five largest sales by store, as a textbook writes it: a bounded set, also as the combiner.
 */
@SuppressWarnings("SameNameButDifferent") // Mapper and Reducer each have a Context.
public final class TopSales {
  private static final int N = 5;

  private TopSales() {}

  public static void main(String[] arguments) throws Exception {
    Job job = PlainJob.of(arguments, Sale.class);
    job.setMapperClass(Parse.class);
    job.setCombinerClass(Best.class);
    job.setReducerClass(Best.class);
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }

  public static final class Sale implements Writable {
    long id;
    long cents;
    int rank;

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeLong(id);
      out.writeLong(cents);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      id = in.readLong();
      cents = in.readLong();
    }

    @Override
    public String toString() {
      return rank + "\t" + id + "\t" + BigDecimal.valueOf(cents, 2);
    }
  }

  public static final class Parse extends Mapper<LongWritable, Text, Text, Sale> {
    private final Text store = new Text();
    private final Sale sale = new Sale();

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      if (offset.get() > 0) {
        String[] cells = line.toString().split(",", -1);
        store.set(cells[2]);
        sale.id = Long.parseLong(cells[0]);
        sale.cents = PlainJob.cents(cells[5]);
        context.write(store, sale);
      }
    }
  }

  public static final class Best extends Reducer<Text, Sale, Text, Sale> {
    private static final Comparator<Sale> LARGEST_FIRST =
        Comparator.<Sale>comparingLong(sale -> -sale.cents).thenComparingLong(sale -> sale.id);

    @Override
    protected void reduce(Text store, Iterable<Sale> sales, Context context)
        throws IOException, InterruptedException {
      NavigableSet<Sale> best = new TreeSet<>(LARGEST_FIRST);
      for (Sale sale : sales) {
        if (best.size() < N || LARGEST_FIRST.compare(sale, best.last()) < 0) {
          Sale kept = best.size() < N ? new Sale() : requireNonNull(best.pollLast());
          kept.id = sale.id;
          kept.cents = sale.cents;
          best.add(kept);
        }
      }
      int rank = 0;
      for (Sale sale : best) {
        sale.rank = ++rank;
        context.write(store, sale);
      }
    }
  }
}
