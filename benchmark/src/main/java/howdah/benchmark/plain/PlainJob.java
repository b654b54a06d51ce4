package howdah.benchmark.plain;

import java.io.IOException;
import java.math.BigDecimal;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** What the plain jobs share: Hadoop's defaults, a store as the key, and an amount in cents. */
final class PlainJob {
  private PlainJob() {}

  static Job of(String[] arguments, Class<? extends Writable> value) throws IOException {
    Job job = Job.getInstance();
    job.setJarByClass(PlainJob.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(value);
    FileInputFormat.addInputPath(job, new Path(arguments[0]));
    FileOutputFormat.setOutputPath(job, new Path(arguments[1]));
    return job;
  }

  static long cents(String amount) {
    return new BigDecimal(amount).movePointRight(2).longValueExact();
  }
}
