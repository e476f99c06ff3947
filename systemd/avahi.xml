<?xml version="1.0" standalone="no"?>
<!DOCTYPE service-group SYSTEM "avahi-service.dtd">
<!-- Lists the table among the network's web pages. Avahi itself keeps HOSTNAME.local pointing at it. -->
<service-group>
  <name replace-wildcards="yes">Tabletop Companion on %h</name>
  <service>
    <type>_http._tcp</type>
    <port>@PORT@</port>
    <txt-record>path=/</txt-record>
  </service>
</service-group>
