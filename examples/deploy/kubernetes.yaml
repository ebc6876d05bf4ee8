# Three nodes behind one address. Set the image and the domain, and then:
#   kubectl create secret generic wayfare --from-literal=WAYFARE_DATABASE=postgres://...
#   kubectl apply -f kubernetes.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: wayfare
spec:
  replicas: 3
  # A new node is there to take the rooms before an old one drains.
  strategy:
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  minReadySeconds: 5
  selector:
    matchLabels: { app: wayfare }
  template:
    metadata:
      labels: { app: wayfare }
    spec:
      terminationGracePeriodSeconds: 30
      # Those variables would be named WAYFARE_*, as flags are.
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: wayfare
          image: wayfare
          args: [serve, "--listen=:7420", --domain=game.example, --log-format=json]
          envFrom:
            - secretRef: { name: wayfare }
          ports:
            - { name: tcp, containerPort: 7420, protocol: TCP }
            - { name: udp, containerPort: 7420, protocol: UDP }
          startupProbe:
            httpGet: { path: /livez, port: tcp }
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: { path: /livez, port: tcp }
          readinessProbe:
            httpGet: { path: /readyz, port: tcp }
            periodSeconds: 2
          resources:
            requests: { cpu: "1", memory: 512Mi }
            limits: { memory: 2Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: tmp, emptyDir: {} }
---
apiVersion: v1
kind: Service
metadata:
  name: wayfare
spec:
  type: LoadBalancer
  selector: { app: wayfare }
  # Limits count by the player's own address, and a page's files must all come from one build.
  externalTrafficPolicy: Local
  sessionAffinity: ClientIP
  ports:
    - { name: tcp, port: 443, targetPort: tcp, protocol: TCP }
    - { name: udp, port: 443, targetPort: udp, protocol: UDP }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: wayfare
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: wayfare }
