package howdah.benchmark.plain;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/**
 * Count, sum and maximum by store, as a textbook writes it: reused binary values and a combiner.
 */
@SuppressWarnings("SameNameButDifferent") // Mapper and Reducer each have a Context.
public final class StoreTotals {
  private StoreTotals() {}

  public static void main(String[] arguments) throws Exception {
    Job job = PlainJob.of(arguments, Totals.class);
    job.setMapperClass(Parse.class);
    job.setCombinerClass(Add.class);
    job.setReducerClass(Add.class);
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }

  public static final class Totals implements Writable {
    long count;
    long cents;
    int largest;

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeLong(count);
      out.writeLong(cents);
      out.writeInt(largest);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      count = in.readLong();
      cents = in.readLong();
      largest = in.readInt();
    }

    @Override
    public String toString() {
      return count + "\t" + BigDecimal.valueOf(cents, 2) + "\t" + largest;
    }
  }

  public static final class Parse extends Mapper<LongWritable, Text, Text, Totals> {
    private final Text store = new Text();
    private final Totals one = new Totals();

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      if (offset.get() > 0) {
        String[] cells = line.toString().split(",", -1);
        store.set(cells[2]);
        one.count = 1;
        one.cents = PlainJob.cents(cells[5]);
        one.largest = Integer.parseInt(cells[4]);
        context.write(store, one);
      }
    }
  }

  public static final class Add extends Reducer<Text, Totals, Text, Totals> {
    @Override
    protected void reduce(Text store, Iterable<Totals> parts, Context context)
        throws IOException, InterruptedException {
      Totals all = new Totals();
      for (Totals part : parts) {
        all.count += part.count;
        all.cents += part.cents;
        all.largest = Math.max(all.largest, part.largest);
      }
      context.write(store, all);
    }
  }
}
