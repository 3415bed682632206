"""A script that removes the APIs which the bundles mention and Safari 16.4 lacks."""

REMOVE_NEWER_APIS = """
    delete Promise.withResolvers;
    delete AbortSignal.any;
    delete Set.prototype.difference;
    delete Set.prototype.intersection;
    delete Uint8Array.fromBase64;
    delete Uint8Array.prototype.toBase64;
    delete Uint8Array.prototype.toHex;
    delete ArrayBuffer.prototype.detached;
    delete ArrayBuffer.prototype.transfer;
    delete Blob.prototype.bytes;
    delete Response.prototype.bytes;
    delete Element.prototype.moveBefore;
    delete WebAssembly.Suspending;
    delete WebAssembly.promising;
    for (const name of ["map", "filter", "take", "drop", "flatMap", "reduce", "toArray", "forEach",
                        "some", "every", "find"]) delete Iterator.prototype[name];
    delete window.Iterator;
    delete Object.groupBy;
    delete Map.groupBy;
    delete URL.canParse;
    delete URL.parse;"""
