package io.tablewright.hive;

import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.hive.service.rpc.thrift.TColumn;
import org.apache.hive.service.rpc.thrift.TColumnDesc;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TExecuteStatementResp;
import org.apache.hive.service.rpc.thrift.TFetchResultsReq;
import org.apache.hive.service.rpc.thrift.TFetchResultsResp;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusReq;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataReq;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataResp;
import org.apache.hive.service.rpc.thrift.THandleIdentifier;
import org.apache.hive.service.rpc.thrift.TI64Column;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TOpenSessionResp;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationState;
import org.apache.hive.service.rpc.thrift.TOperationType;
import org.apache.hive.service.rpc.thrift.TPrimitiveTypeEntry;
import org.apache.hive.service.rpc.thrift.TProtocolVersion;
import org.apache.hive.service.rpc.thrift.TRowSet;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.hive.service.rpc.thrift.TStatus;
import org.apache.hive.service.rpc.thrift.TStatusCode;
import org.apache.hive.service.rpc.thrift.TTableSchema;
import org.apache.hive.service.rpc.thrift.TTypeDesc;
import org.apache.hive.service.rpc.thrift.TTypeEntry;
import org.apache.hive.service.rpc.thrift.TTypeId;
import org.apache.thrift.server.TServer;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

/** A Thrift service on loopback that speaks Impala's protocol and notes the statements it gets. */
final class RecordingImpala implements AutoCloseable {
  final List<String> statements = new CopyOnWriteArrayList<>();

  /** The error for a statement, or null. */
  volatile UnaryOperator<String> error = statement -> null;

  volatile long count;

  private final ServerSocket socket = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
  private final TServer server;

  RecordingImpala() throws Exception {
    var service =
        (TCLIService.Iface)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {TCLIService.Iface.class},
                (proxy, method, args) -> answer(args[0], method.getReturnType()));
    server =
        new TThreadPoolServer(
            new TThreadPoolServer.Args(new TServerSocket(socket))
                .processor(new TCLIService.Processor<>(service)));
    new Thread(server::serve).start();
  }

  String url() {
    return "jdbc:hive2://127.0.0.1:"
        + socket.getLocalPort()
        + "/;auth=noSasl;user=etl;password=s3cr3t";
  }

  private Object answer(Object request, Class<?> response) throws ReflectiveOperationException {
    TStatus ok = new TStatus(TStatusCode.SUCCESS_STATUS);
    var handle = new THandleIdentifier(ByteBuffer.allocate(16), ByteBuffer.allocate(16));
    if (request instanceof TOpenSessionReq) {
      var answer = new TOpenSessionResp(ok, TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V6);
      answer.setConfiguration(Map.of());
      answer.setSessionHandle(new TSessionHandle(handle));
      return answer;
    }
    if (request instanceof TExecuteStatementReq execute) {
      statements.add(execute.getStatement());
      String message = error.apply(execute.getStatement());
      var answer =
          new TExecuteStatementResp(message == null ? ok : new TStatus(TStatusCode.ERROR_STATUS));
      answer.getStatus().setErrorMessage(message);
      boolean isQuery = execute.getStatement().startsWith("SELECT");
      answer.setOperationHandle(
          new TOperationHandle(handle, TOperationType.EXECUTE_STATEMENT, isQuery));
      return answer;
    }
    if (request instanceof TGetOperationStatusReq) {
      var answer = new TGetOperationStatusResp(ok);
      answer.setOperationState(TOperationState.FINISHED_STATE);
      return answer;
    }
    if (request instanceof TGetResultSetMetadataReq) {
      var type = TTypeEntry.primitiveEntry(new TPrimitiveTypeEntry(TTypeId.BIGINT_TYPE));
      var answer = new TGetResultSetMetadataResp(ok);
      answer.setSchema(
          new TTableSchema(List.of(new TColumnDesc("n", new TTypeDesc(List.of(type)), 0))));
      return answer;
    }
    if (request instanceof TFetchResultsReq) {
      var rows = new TRowSet(0, List.of());
      rows.addToColumns(TColumn.i64Val(new TI64Column(List.of(count), ByteBuffer.allocate(1))));
      var answer = new TFetchResultsResp(ok);
      answer.setResults(rows);
      return answer;
    }
    return response.getConstructor(TStatus.class).newInstance(ok);
  }

  @Override
  public void close() {
    server.stop();
  }
}
