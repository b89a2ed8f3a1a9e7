"""Work that outlasts a request. Its state lives in MongoDB, so that it also outlasts a crash."""
