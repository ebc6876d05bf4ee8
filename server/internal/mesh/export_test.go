package mesh

var ListenerTLS = listenerTLS
