package io.tablewright.e2e.refresh;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Lake;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.server.TServer;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

/** Real Hadoop servers on loopback, until closed. */
public final class Servers implements AutoCloseable {
  private final List<Runnable> stops = new ArrayList<>();

  /** Serves the shared Spark's metastore over Thrift, and returns its address. */
  public String metastore() throws Exception {
    Lake.sql("SHOW DATABASES");
    HiveConf conf =
        new HiveConf(Shell.spark().sparkContext().hadoopConfiguration(), HiveConf.class);
    conf.setBoolean("hive.metastore.schema.verification", false);
    conf.setBoolean("datanucleus.schema.autoCreateAll", true);
    var handler =
        RetryingHMSHandler.getProxy(conf, new HiveMetaStore.HMSHandler("test", conf, false), false);
    ServerSocket socket = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
    TServer server =
        new TThreadPoolServer(
            new TThreadPoolServer.Args(new TServerSocket(socket))
                .processor(new ThriftHiveMetastore.Processor<>(handler)));
    new Thread(server::serve).start();
    stops.add(server::stop);
    return "thrift://127.0.0.1:" + socket.getLocalPort();
  }

  /** Starts HiveServer2, and returns its JDBC address. */
  String hiveServer(Path folder) throws Exception {
    int port = freePort();
    List<String> arguments = new ArrayList<>(List.of("org.apache.hive.service.server.HiveServer2"));
    for (String setting :
        List.of(
            "hive.metastore.uris=" + metastore(),
            "hive.metastore.execute.setugi=false",
            "hive.server2.thrift.bind.host=127.0.0.1",
            "hive.server2.thrift.port=" + port,
            "hive.server2.webui.port=0",
            "hive.server2.authentication=NOSASL",
            "hive.server2.enable.doAs=false",
            "hive.server2.logging.operation.enabled=false",
            "hive.cbo.enable=false",
            "hive.compute.query.using.stats=true",
            "hive.exec.scratchdir=" + folder.resolve("scratch"))) {
      arguments.addAll(List.of("--hiveconf", setting));
    }
    start(folder, port, arguments);
    return "jdbc:hive2://127.0.0.1:" + port + "/;auth=noSasl";
  }

  /** Starts HDFS, and returns its address. */
  String hdfs(Path folder) throws Exception {
    int port = freePort();
    Path program = Shell.ROOT.resolve(".ci/services/hadoop/Hdfs.java");
    start(folder, port, List.of(program.toString(), String.valueOf(port)));
    while (!Files.exists(folder.resolve("hdfs-ready"))) {
      Thread.sleep(50);
    }
    return "hdfs://127.0.0.1:" + port;
  }

  /**
   * Starts a KDC, and then HDFS and a Hive 3.1 metastore that ask for its tickets. It leaves the
   * keytabs of etl and of brief, whose tickets last seconds, and the settings for clients in conf.
   *
   * @return the address of HDFS
   */
  String secured(Path folder) throws Exception {
    int kdc = freePort();
    int hdfs = freePort();
    int metastore = freePort();
    Files.writeString(
        folder.resolve("krb5.conf"),
        """
        [libdefaults]
          default_realm = TEST
          dns_lookup_kdc = false
          udp_preference_limit = 1
          renew_lifetime = 1h
          clockskew = 2
        [realms]
          TEST = {
            kdc = 127.0.0.1:%1$d
            kdc_listen = 127.0.0.1:%1$d
            kdc_tcp_listen = 127.0.0.1:%1$d
            database_name = %2$s/principals
            key_stash_file = %2$s/stash
            max_renewable_life = 1h
          }
        """
            .formatted(kdc, folder));
    String setUp =
        """
        kdb5_util create -s -P unused
        for name in server/localhost etl brief; do
          kadmin.local addprinc -randkey "$name"
          kadmin.local ktadd -k "${name%/*}.keytab" "$name"
        done
        kadmin.local modprinc -maxlife 15sec brief
        """;
    Shell.finish(withKerberos(folder, new ProcessBuilder("sh", "-ec", setUp)).start()).ok();
    await(folder, kdc, withKerberos(folder, new ProcessBuilder("sh", "-c", "exec krb5kdc -n")));
    start(
        folder,
        metastore,
        Files.readString(Path.of(System.getenv("TABLEWRIGHT_SECURED_CLASSPATH"))),
        List.of(
            "-Djava.security.krb5.conf=krb5.conf",
            Shell.ROOT.resolve(".ci/services/kerberos/SecuredServers.java").toString(),
            String.valueOf(hdfs),
            String.valueOf(metastore)));
    Path conf = Files.createDirectory(folder.resolve("conf"));
    site(
        conf.resolve("core-site.xml"),
        "hadoop.security.authentication=kerberos",
        "hadoop.kerberos.min.seconds.before.relogin=1",
        "ipc.client.connection.maxidletime=1000",
        "dfs.namenode.kerberos.principal=server/localhost@TEST");
    site(
        conf.resolve("hive-site.xml"),
        "hive.metastore.uris=thrift://localhost:" + metastore,
        "hive.metastore.sasl.enabled=true",
        "hive.metastore.connect.retries=1",
        "hive.metastore.kerberos.principal=server/localhost@TEST");
    return "hdfs://localhost:" + hdfs;
  }

  private static void site(Path file, String... settings) throws IOException {
    Files.writeString(
        file,
        Stream.of(settings)
            .map(
                setting ->
                    "<property><name>%s</name><value>%s</value></property>"
                        .formatted((Object[]) setting.split("=", 2)))
            .collect(joining("", "<configuration>", "</configuration>")));
  }

  /** Gives a process the programs, the realm and the ticket cache of {@link #secured}. */
  static ProcessBuilder withKerberos(Path folder, ProcessBuilder process) {
    String home = System.getenv("TABLEWRIGHT_KERBEROS");
    assertThat(home).as("TABLEWRIGHT_KERBEROS, from .ci/services/kerberos.sh").isNotNull();
    process.environment().merge("PATH", home + "/bin:" + home + "/sbin:", (old, own) -> own + old);
    process.environment().put("KRB5_CONFIG", folder + "/krb5.conf");
    process.environment().put("KRB5_KDC_PROFILE", folder + "/krb5.conf");
    process.environment().put("KRB5CCNAME", "FILE:" + folder + "/ticket");
    return process.directory(folder.toFile());
  }

  /** Starts an S3 server with the bucket "lake", and returns its address. */
  String s3(Path folder, Path jar) throws Exception {
    int port = freePort();
    Path settings =
        Files.writeString(
            folder.resolve("s3proxy.conf"),
            """
            s3proxy.endpoint=http://127.0.0.1:%d
            s3proxy.authorization=none
            s3proxy.ignore-unknown-headers=true
            jclouds.provider=transient
            jclouds.identity=test
            jclouds.credential=test
            """
                .formatted(port));
    start(
        folder,
        port,
        jar.toString(),
        List.of("org.gaul.s3proxy.Main", "--properties", settings.toString()));
    URI bucket = URI.create("http://127.0.0.1:" + port + "/lake");
    HttpRequest create =
        HttpRequest.newBuilder(bucket).PUT(HttpRequest.BodyPublishers.noBody()).build();
    assertThat(
            HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .build()
                .send(create, HttpResponse.BodyHandlers.discarding())
                .statusCode())
        .isEqualTo(200);
    return "http://127.0.0.1:" + port;
  }

  private void start(Path folder, int port, List<String> arguments) throws Exception {
    String classPath = System.getenv("TABLEWRIGHT_HADOOP_CLASSPATH");
    assertThat(classPath)
        .as("TABLEWRIGHT_HADOOP_CLASSPATH, from .ci/services/hadoop.sh")
        .isNotNull();
    start(folder, port, Files.readString(Path.of(classPath)), arguments);
  }

  private void start(Path folder, int port, String classPath, List<String> arguments)
      throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + Shell.ROOT.resolve("distribution/src/main/jvm.options"),
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + folder,
                "-Duser.timezone=" + ZoneId.systemDefault(),
                "-cp",
                classPath));
    command.addAll(arguments);
    await(folder, port, new ProcessBuilder(command));
  }

  private void await(Path folder, int port, ProcessBuilder command) throws Exception {
    Path log = folder.resolve(port + ".log");
    Process server =
        command
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    stops.add(() -> server.destroyForcibly().onExit().join());
    Instant deadline = Instant.now().plusSeconds(120);
    while (!listens(port)) {
      assertThat(server.isAlive() && Instant.now().isBefore(deadline))
          .as(Files.readString(log))
          .isTrue();
      Thread.sleep(100);
    }
  }

  private static boolean listens(int port) {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException notYet) {
      return false;
    }
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  @Override
  public void close() {
    Collections.reverse(stops);
    stops.forEach(Runnable::run);
  }
}
