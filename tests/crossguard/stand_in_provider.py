"""A Pulumi provider plugin for any package, which creates nothing: outputs echo the inputs.

Usage: stand_in_provider.py VERSION. Once it exists, a resource has the id `id-<name>` and the
computed output `address`, so a program can use either as a value that a preview does not know.
"""

import sys
from concurrent.futures import ThreadPoolExecutor

import grpc
from google.protobuf.empty_pb2 import Empty
from pulumi.runtime.proto import plugin_pb2, provider_pb2, provider_pb2_grpc

ADDRESS = "203.0.113.7/32"


def _outputs(inputs, preview):
    if not preview:
        inputs["address"] = ADDRESS
    return inputs


class StandIn(provider_pb2_grpc.ResourceProviderServicer):
    def GetPluginInfo(self, request, context):
        return plugin_pb2.PluginInfo(version=sys.argv[1])

    def Configure(self, request, context):
        return provider_pb2.ConfigureResponse(acceptSecrets=True, supportsPreview=True)

    def Check(self, request, context):
        return provider_pb2.CheckResponse(inputs=request.news)

    def Diff(self, request, context):
        response = provider_pb2.DiffResponse
        is_same = request.old_inputs == request.news
        return response(changes=response.DIFF_NONE if is_same else response.DIFF_SOME)

    def DiffConfig(self, request, context):
        return provider_pb2.DiffResponse()

    def Create(self, request, context):
        return provider_pb2.CreateResponse(
            id="" if request.preview else f"id-{request.urn.rpartition('::')[2]}",
            properties=_outputs(request.properties, request.preview),
        )

    def Update(self, request, context):
        return provider_pb2.UpdateResponse(properties=_outputs(request.news, request.preview))

    def Read(self, request, context):
        return provider_pb2.ReadResponse(id=request.id, properties=request.properties, inputs={})

    def Delete(self, request, context):
        return Empty()

    CheckConfig = Check
    Cancel = Delete


if __name__ == "__main__":
    server = grpc.server(ThreadPoolExecutor(4))
    provider_pb2_grpc.add_ResourceProviderServicer_to_server(StandIn(), server)
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    print(port, flush=True)
    server.wait_for_termination()
