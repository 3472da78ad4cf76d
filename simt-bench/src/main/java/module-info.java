/** The test bench: the command, workload files, reports, validation and benchmarks. */
@SuppressWarnings("requires-automatic") // JMH and aircompressor have no module descriptor.
module org.simt.bench {
  requires transitive org.simt;
  requires aircompressor;
  requires com.fasterxml.jackson.databind;
  requires com.fasterxml.jackson.dataformat.csv;
  requires com.samskivert.jmustache;
  requires org.slf4j;
  requires org.yaml.snakeyaml;
  requires static ch.qos.logback.classic;
  requires static info.picocli;
  requires static jmh.core;
  requires static me.tongfei.progressbar;
  requires static jdk.management;
  requires static org.assertj.core;

  exports org.simt.bench.report;
  exports org.simt.bench.workload;

  opens org.simt.bench.cli to
      info.picocli;
}
